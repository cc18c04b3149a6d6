# Draws the rows of `./run bench capacity` as an SVG: tick time against players.
function x(players) { return 60 + players / 3000 * 560 }
function y(ms) { return 290 - (ms > 20 ? 20 : ms) / 20 * 260 }
function label(at_x, at_y, anchor, colour, text) {
  printf "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n", at_x, at_y, anchor, colour, text
}
function rule(ms, style) { printf "<path d=\"M60 %.1fH620\" %s/>\n", y(ms), style }
function curve(points, colour) { printf "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2.5\"/>\n", points, colour }

{
  mean = mean sprintf("%.1f,%.1f ", x($2), y($4))
  p99 = p99 sprintf("%.1f,%.1f ", x($2), y($5))
}

END {
  print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 660 340\" font-family=\"sans-serif\" font-size=\"13\">"
  print "<rect width=\"660\" height=\"340\" fill=\"white\"/>"
  for (ms = 0; ms <= 20; ms += 4) {
    rule(ms, "stroke=\"#ddd\"")
    label(52, y(ms) + 4, "end", "#444", ms " ms")
  }
  for (players = 0; players <= 3000; players += 500) label(x(players), 308, "middle", "#444", players)
  label(340, 330, "middle", "#444", "players, with ten enemies each")
  rule(1000 / 60, "stroke=\"#444\" stroke-dasharray=\"5 4\"")
  label(66, y(1000 / 60) - 6, "start", "#444", "one tick")
  curve(p99, "#d9772b")
  curve(mean, "#2470b3")
  label(66, 20, "start", "#2470b3", "mean tick time")
  label(190, 20, "start", "#d9772b", "99th percentile (upper edge of its bucket)")
  print "</svg>"
}
