# Finds a place for one player: in a running match with room, or else on an empty server.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - matchLabels:
        agones.dev/fleet: gridfire
      gameServerState: Allocated
      counters:
        players:
          # One that has emptied is about to stop.
          minCount: 1
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: gridfire
      gameServerState: Ready
