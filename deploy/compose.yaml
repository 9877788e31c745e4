# For one machine. Every port is published on loopback alone, since nothing here asks who is calling.
name: zoneroute

services:
  server:
    build: ..
    image: zoneroute
    environment:
      ZONEROUTE_LISTEN: 0.0.0.0:50051
      ZONEROUTE_ALLOW_INSECURE: "true"
    ports: ["127.0.0.1:50051:50051"]
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 30s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /dashboards/zoneroute.json
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/zoneroute.json:/dashboards/zoneroute.json:ro
    ports: ["127.0.0.1:3000:3000"]
    restart: unless-stopped

volumes:
  metrics:
