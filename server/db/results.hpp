#pragma once

// These are the queries behind `Database`'s results.

#include "server/db/sqlite.hpp"
#include "server/host/match_result.hpp"

namespace gridfire {

/// The oldest matches are forgotten once the others have this many players between them.
constexpr std::int64_t most_result_rows = 200'000;

void insert_result(Sqlite& sql, const MatchResult& result);
std::vector<MatchResult> select_results(Sqlite& sql, std::int64_t most);

}  // namespace gridfire
