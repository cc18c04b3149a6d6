# Reserves a seat for one player: in a running match with room, or else on an empty server.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - matchLabels:
        agones.dev/fleet: gridfire
        draining: "false"
      gameServerState: Allocated
      counters:
        players:
          # One with no player and no reservation is about to stop.
          minCount: 1
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: gridfire
      gameServerState: Ready
  # The seat counts as taken from this moment. The server frees it if nobody comes.
  counters:
    players:
      action: Increment
      amount: 1
