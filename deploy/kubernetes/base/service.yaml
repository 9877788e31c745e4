apiVersion: v1
kind: Service
metadata:
  name: zoneroute
  labels: {app.kubernetes.io/name: zoneroute}
spec:
  selector: {app.kubernetes.io/name: zoneroute}
  ports:
    # The server ends TLS itself. A mesh such as Istio would take "grpc" to mean plain text.
    - {name: tls, appProtocol: tls, port: 50051, targetPort: tls}
    - {name: metrics, appProtocol: http, port: 9464, targetPort: metrics}
