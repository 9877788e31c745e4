# Beside the shipped policies, where each replica sees a new version by itself.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: zoneroute
spec:
  template:
    spec:
      containers:
        - name: server
          volumeMounts:
            - name: data
              subPath: policy
              mountPath: /opt/zoneroute/share/zoneroute/policies/mine
              readOnly: true
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: zoneroute-data}
