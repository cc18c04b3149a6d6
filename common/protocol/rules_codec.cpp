#include "common/protocol/rules_codec.hpp"

#include "common/core/stored_number.hpp"
#include "common/protocol/fields.hpp"
#include "common/protocol/rules_fields.hpp"

namespace gridfire {
namespace {

/// Sends the fields that `stored_fields` lists, without their tags.
template <class Archive>
class UntaggedFields {
 public:
  explicit UntaggedFields(Archive& archive) : archive_(archive) {}

  /// Most numbers are zero or their lowest value, and take one bit.
  template <class T>
  void number(int /*tag*/, T& value, auto lowest, auto highest) {
    const std::int64_t low = stored_number(lowest);
    const std::int64_t usual = std::max<std::int64_t>(low, 0) - low;
    std::int64_t above = stored_number(value) - low;
    if (whether(archive_, above != usual)) {
      at_most(archive_, above, stored_number(highest) - low);
    } else {
      above = usual;
    }
    value = from_stored_number<T>(low + above);
  }
  template <class T>
  void number(int tag, std::optional<T>& value, auto lowest, auto highest) {
    if (whether(archive_, value.has_value())) number(tag, value ? *value : value.emplace(), lowest, highest);
  }
  void flag(int /*tag*/, bool& value) { archive_(bit(value)); }

  /// A look is usually the name before it, and then takes one bit.
  void text(int /*tag*/, auto& value) {
    if (whether(archive_, value.str() != last_text_)) {
      archive_(value);
    } else {
      value = last_text_;
    }
    last_text_ = value.str();
  }

  void nested(int /*tag*/, auto& value) { stored_fields(*this, value); }
  template <class T, std::size_t Capacity>
  void list(int tag, BoundedVector<T, Capacity>& items) {
    std::size_t count = items.size();
    archive_(as<Count<Capacity>>(count));
    items.resize(count);
    for (T& item : items) nested(tag, item);
  }

  void require(bool holds) {
    if constexpr (is_reading<Archive>) {
      if (!holds) archive_.fail();
    }
  }

 private:
  Archive& archive_;
  std::string last_text_;
};

}  // namespace

void save(WireWriter& out, const Rules& rules) {
  Rules fields = rules;
  UntaggedFields(out).nested(0, fields);
}

void load(WireReader& in, Rules& rules) {
  UntaggedFields(in).nested(0, rules);
  if (rules.weapons.empty()) in.fail();
}

bool fits_in_offer(const Rules& rules) { return !encode(rules, max_catalogue_bytes).empty(); }

}  // namespace gridfire
