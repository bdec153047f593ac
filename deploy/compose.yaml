# Two replicas behind nginx, on port 8080:
#   API_KEY=$(openssl rand -hex 32) docker compose -f deploy/compose.yaml up --build
name: chirograph

services:
  chirograph:
    build: ..
    image: chirograph
    environment:
      API_KEY: ${API_KEY:?set API_KEY to a long random token}
      MEMORY_LIMIT: 1GiB
      TRUSTED_PROXIES: &network 172.30.86.0/24
    deploy:
      replicas: 2
      resources:
        limits:
          memory: 1280M
    read_only: true
    # For the compiled page renderer. No document is written there.
    tmpfs: ["/tmp:size=64m"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    # Longer than REQUEST_TIMEOUT, so that requests in flight can finish.
    stop_grace_period: 75s

  proxy:
    image: nginx:1.28-alpine
    ports: ["127.0.0.1:8080:8080"]
    configs:
      - source: site
        target: /etc/nginx/conf.d/default.conf
      - source: upstream
        target: /etc/nginx/conf.d/upstream.conf
    depends_on:
      chirograph:
        condition: service_healthy
    restart: unless-stopped

configs:
  site:
    file: nginx/chirograph.conf
  # Follows the replicas through Docker's DNS as they come and go.
  upstream:
    content: |
      resolver 127.0.0.11 valid=2s;
      upstream chirograph {
          zone chirograph 64k;
          least_conn;
          server chirograph:3000 resolve fail_timeout=1s;
          keepalive 32;
      }

networks:
  default:
    ipam:
      config:
        - subnet: *network
