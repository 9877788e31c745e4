apiVersion: batch/v1
kind: Job
metadata:
  name: zoneroute-train
spec:
  # A run that was killed resumes. One that refused its data or its result would do so again.
  podFailurePolicy:
    rules:
      - action: FailJob
        onExitCodes: {containerName: trainer, operator: In, values: [1, 2]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      # The volume is empty at first. This waits until the file is there and has stopped growing.
      initContainers:
        - name: wait-for-data
          image: zoneroute:0.1.0
          command:
            - sh
            - -c
            - |
              trap 'exit 143' TERM
              echo "Waiting for /data/deliveries.csv"
              until find -L /data/deliveries.csv -size +0 ! -newerct '10 seconds ago' 2>/dev/null | grep .
              do sleep 1; done
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      containers:
        - name: trainer
          image: zoneroute:0.1.0
          command: [zoneroute-train, /data/deliveries.csv, --out, /data/policy]
          resources:
            requests: {cpu: "1", memory: 6Gi}
            limits: {memory: 6Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: zoneroute-data}
