apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base, job.yaml, volume.yaml]
patches:
  - path: serve-the-volume.yaml
