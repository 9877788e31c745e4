apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: zoneroute
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: zoneroute}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
