#include "common/protocol/edit_run.hpp"

#include "common/protocol/fields.hpp"

namespace gridfire {
namespace {

using WireEditNumber = Ranged<-(std::int64_t{1} << 24), (std::int64_t{1} << 40) - (std::int64_t{1} << 24) - 1>;

template <class Archive>
void run_fields(Archive& archive, EditRun& run, Tick now) {
  if constexpr (is_reading<Archive>) run = {};
  std::size_t count = run.edits.size();
  archive(as<Count<max_edits_in_run>>(count));
  if (count == 0) return;
  run.edits.resize(count);
  archive(as<WireEditNumber>(run.after));
  Ticks age = oldest_edit_age;
  for (Edit& edit : run.edits) {
    const Ticks own = now - std::max(edit.tick, now - oldest_edit_age);
    if (whether(archive, own != age)) {
      age = own;
      archive(up_to<oldest_edit_age.count()>(age));
    }
    if constexpr (is_reading<Archive>) edit.tick = now - age;
    archive(up_to<max_map_side - 1>(edit.cell.x), up_to<max_map_side - 1>(edit.cell.y),
            up_to<max_thing_kinds>(edit.thing));
  }
}

}  // namespace

void edit_fields(WireWriter& out, EditRun& run, Tick now) { run_fields(out, run, now); }
void edit_fields(WireReader& in, EditRun& run, Tick now) { run_fields(in, run, now); }

}  // namespace gridfire
