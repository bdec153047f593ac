apiVersion: apps/v1
kind: Deployment
metadata:
  name: chirograph
  labels:
    app.kubernetes.io/name: chirograph
spec:
  # The autoscaler owns the number of replicas.
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: chirograph
  template:
    metadata:
      labels:
        app.kubernetes.io/name: chirograph
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause before SIGTERM, and then more than REQUEST_TIMEOUT.
      terminationGracePeriodSeconds: 80
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: chirograph
      containers:
        - name: chirograph
          # Build it from the Dockerfile, push it, and name it here.
          image: chirograph:dev
          ports:
            - name: http
              containerPort: 3000
          env:
            - name: API_KEY_FILE
              value: /run/secrets/chirograph/tokens
            - name: MEMORY_LIMIT
              value: 1GiB
          resources:
            requests:
              cpu: 500m
              memory: 1280Mi
            limits:
              cpu: "2"
              memory: 1280Mi
          readinessProbe:
            httpGet:
              path: /health
              port: http
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet:
              path: /health
              port: http
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # Requests go on arriving until every node has learnt that the pod is leaving.
            preStop:
              sleep:
                seconds: 5
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tokens
              mountPath: /run/secrets/chirograph
              readOnly: true
            # For the compiled page renderer. No document is written there.
            - name: cache
              mountPath: /tmp
      volumes:
        - name: cache
          emptyDir:
            sizeLimit: 128Mi
        - name: tokens
          secret:
            secretName: chirograph
            defaultMode: 0440
            items:
              - key: tokens
                path: tokens
