apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: zoneroute
spec:
  # Raise this to the number of GPUs that you can get. A replica with none would stall rollouts.
  maxReplicas: 2
