apiVersion: v1
kind: Service
metadata:
  name: chirograph
  labels:
    app.kubernetes.io/name: chirograph
spec:
  selector:
    app.kubernetes.io/name: chirograph
  ports:
    - name: http
      port: 80
      targetPort: http
