# It holds deliveries.csv, which you supply, and the policy's folder.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: zoneroute-data
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}
