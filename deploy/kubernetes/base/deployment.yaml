apiVersion: apps/v1
kind: Deployment
metadata:
  name: zoneroute
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: zoneroute}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels: {app.kubernetes.io/name: zoneroute}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: zoneroute}
      containers:
        - name: server
          image: zoneroute:0.1.0
          env:
            - {name: ZONEROUTE_LISTEN, value: "0.0.0.0:50051"}
            - {name: ZONEROUTE_TLS_CERT, value: /tls/tls.crt}
            - {name: ZONEROUTE_TLS_KEY, value: /tls/tls.key}
            - {name: ZONEROUTE_TOKEN_FILE, value: /tokens/tokens}
          ports:
            - {name: tls, containerPort: 50051}
            - {name: metrics, containerPort: 9464}
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 1
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 2
          resources:  # The server has a worker for each CPU of its limit.
            requests: {cpu: "2", memory: 1536Mi}
            limits: {cpu: "2", memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /tls, readOnly: true}
            - {name: tokens, mountPath: /tokens, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: zoneroute-tls}
        - name: tokens
          secret: {secretName: zoneroute-tokens}
