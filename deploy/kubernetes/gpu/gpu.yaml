apiVersion: apps/v1
kind: Deployment
metadata:
  name: zoneroute
spec:
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: server
          env:  # A long queue is what fills the batches.
            - {name: ZONEROUTE_QUEUE, value: "512"}
          resources:
            requests: {cpu: "8", memory: 8Gi}
            limits: {cpu: "8", memory: 8Gi, nvidia.com/gpu: "1"}
