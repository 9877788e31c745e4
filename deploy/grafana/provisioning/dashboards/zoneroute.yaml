apiVersion: 1
providers:
  - name: zoneroute
    type: file
    options:
      path: /dashboards
