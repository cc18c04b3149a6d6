# Makes tables of the reports that `pace` has collected.

def mean: if length == 0 then null else add / length end;
def quantile(part): sort | .[length * part | floor];
def per_cent: if . == null then "" else "\(. * 100 | round)%" end;
def tenths: if . == null then "" else "\(. * 10 | round / 10)" end;
def span(show): if length == 0 then "" else "\(min | show) to \(max | show)" end;
def share(test): map(if test then 1 else 0 end) | mean;
def line: "| \(map(tostring) | join(" | ")) |";
def heading: line, (map("---") | line);
def totals: reduce (.[] | to_entries[]) as $entry ({}; .[$entry.key] += $entry.value);

def co_op_row:
  (.games | map(select(.won))) as $won
  | [.difficulty, "\(.bots) \(.skill)", (.games | length),
     (.games | share(.won) | per_cent),
     (.games | share(.perks_at_first_boss) | per_cent),
     ($won | map(.seconds / 60) | quantile(0.5) | tenths),
     ([.games[].boss_seconds[]] | span(round)),
     ($won | map(.damage_rates // empty | last / first) | quantile(0.5) | tenths),
     .stuck_bots];

def versus_row: [.bots, (.games | length), (.games | map(.seconds / 60) | quantile(0.1, 0.5, 0.9) | tenths), .stuck_bots];

# Bots take cards at random, so the parties that held a perk by the first boss are a fair sample of those that got there.
def perk_effects:
  [.[] | .games | map(select(.perks_at_first_boss)) | share(.won) as $usual | .[] | .lead = (if .won then 1 else 0 end) - $usual]
  | . as $games
  | [[.[].perks_at_first_boss | keys[]] | unique[] as $perk
     | $games | group_by(.perks_at_first_boss | has($perk)) | select(length == 2)
     | {$perk, games: (last | length), points: (map(map(.lead) | mean) | (last - first) * 100 | round)}]
  | sort_by(-.points);

if .[0].games[0] | has("won") then
  (["Difficulty", "Bots", "Games", "Won", "Met a boss", "Minutes to win", "A boss lived, s", "Last wave's damage rate against the first's", "Stuck"] | heading),
  (.[] | co_op_row | line),
  "",
  "Perks, by points added to the chance to win (games): "
    + (map(select(.difficulty == "normal" and .skill == "normal")) | perk_effects | map("\(.perk) \(.points) (\(.games))") | join(", "))
else
  (["Bots", "Games", "Minutes, shortest tenth", "Median", "Longest tenth", "Stuck"] | heading),
  (.[] | versus_row | line)
end,
"",
"Weapons, by share of the damage: "
  + (map(.damage_by_weapon) | totals | add as $all | to_entries | sort_by(-.value)
     | map("\(.key) \(.value / $all * 100 | tenths)%") | join(", "))
