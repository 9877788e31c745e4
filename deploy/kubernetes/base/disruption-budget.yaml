apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: zoneroute
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: zoneroute}
