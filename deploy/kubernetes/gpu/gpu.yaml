apiVersion: apps/v1
kind: Deployment
metadata:
  name: zoneroute
spec:
  # An old replica goes first, since the new one needs its GPU.
  strategy:
    rollingUpdate: {maxUnavailable: 1, maxSurge: 0}
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: server
          env:
            # A replica with no usable GPU still serves, and raises ZonerouteDeviceDown.
            - {name: ZONEROUTE_EXPECT_GPU, value: "true"}
            # A long queue is what fills the batches.
            - {name: ZONEROUTE_QUEUE, value: "512"}
          resources:
            requests: {cpu: "8", memory: 8Gi}
            limits: {cpu: "8", memory: 8Gi, nvidia.com/gpu: "1"}
