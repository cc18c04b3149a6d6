#include "server/db/results.hpp"

namespace gridfire {

void insert_result(Sqlite& sql, const MatchResult& result) {
  const std::int64_t id = sql.number("INSERT INTO results VALUES (NULL, ?1, ?2, ?3, ?4, ?5) RETURNING id",
                                     {result.time, result.server, result.mode, result.map, result.winner});
  for (const ResultRow& row : result.players) {
    sql.run("INSERT INTO result_rows VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            {id, row.name, row.identity, row.team, row.score, row.kills, row.deaths, row.left ? 1 : 0});
  }
  // Rows are numbered without gaps, so this finds the newest match that is not wholly within the limit.
  const std::int64_t too_old = sql.number(
      "SELECT result FROM result_rows WHERE id = (SELECT max(id) FROM result_rows) - ?1", {most_result_rows});
  sql.run("DELETE FROM result_rows WHERE result <= ?1", {too_old});
  sql.run("DELETE FROM results WHERE id <= ?1", {too_old});
  sql.run("DELETE FROM results WHERE id <= ?1", {id - most_result_rows});
}

std::vector<MatchResult> select_results(Sqlite& sql, std::int64_t most) {
  std::vector<MatchResult> results;
  std::int64_t last_id = 0;
  const auto take = [&](const SqlRow& row) {
    if (std::exchange(last_id, row.number(0)) != row.number(0))
      results.push_back({row.number(1), row.text(2), row.text(3), row.text(4), row.text(5)});
    if (row.number(6) == 0) return;
    const auto count = [&](int column) { return static_cast<int>(row.number(column)); };
    results.back().players.push_back(
        {row.text(7), row.text(8), row.text(9), count(10), count(11), count(12), count(13) != 0});
  };
  // One statement reads one state of the file, whatever a running server writes meanwhile.
  sql.run(R"(SELECT m.id, time, server, mode, map, winner, r.id, name, identity, team, score, kills, deaths, gone
             FROM (SELECT * FROM results ORDER BY id DESC LIMIT ?1) AS m LEFT JOIN result_rows AS r ON r.result = m.id
             ORDER BY m.id DESC, r.id)",
          {most}, take);
  return results;
}

}  // namespace gridfire
