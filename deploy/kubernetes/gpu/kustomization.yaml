apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
images:
  - {name: zoneroute, newTag: 0.1.0-cuda}
patches:
  - path: gpu.yaml
  - path: autoscaler.yaml
