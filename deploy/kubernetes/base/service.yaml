apiVersion: v1
kind: Service
metadata:
  name: zoneroute
  labels: {app.kubernetes.io/name: zoneroute}
spec:
  selector: {app.kubernetes.io/name: zoneroute}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: metrics, port: 9464, targetPort: metrics}
