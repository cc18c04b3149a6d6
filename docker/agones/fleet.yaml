apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: gridfire
spec:
  replicas: 2
  scheduling: Packed
  # After an upgrade the old servers get this label, so that they are sent nobody new and stop when they are empty.
  allocationOverflow:
    labels:
      draining: "true"
  template:
    metadata:
      labels:
        draining: "false"
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7440
          # The page is on TCP and the game on UDP, under one number.
          protocol: TCPUDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        # This counts players and reserved seats. The server sets the capacity.
        players:
          count: 0
          capacity: 32
      template:
        spec:
          # A Service called "gridfire" would otherwise put its own GRIDFIRE_PORT into the environment.
          enableServiceLinks: false
          securityContext:
            fsGroup: 7440
          containers:
            - name: gridfire
              image: registry.example.com/gridfire-server:0.2.0
              env:
                - { name: GRIDFIRE_LOG_FORMAT, value: json }
                - { name: GRIDFIRE_METRICS_BIND, value: 0.0.0.0 }
                - { name: GRIDFIRE_METRICS_PORT, value: "9440" }
              resources:
                requests: { cpu: 100m, memory: 64Mi }
                limits: { memory: 256Mi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: data, mountPath: /data }
          volumes:
            - name: data
              emptyDir: {}
