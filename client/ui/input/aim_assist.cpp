#include "client/ui/input/aim_assist.hpp"

#include <cmath>

#include "common/map/ray.hpp"

namespace gridfire {

Angle assisted_aim(const Frame& frame, Angle aim) {
  const int cone = assist_cone.signed_raw();
  int least = cone;
  for (const SeenBody& body : frame.bodies) {
    const bool fighter = body.state.kind == BodyKind::enemy || body.state.kind == BodyKind::player;
    if (body.side != Side::hostile || !fighter || !body.state.solid()) continue;
    const Point away = body.place - frame.camera;
    if (std::abs(away.x) > half_view.x.to_double() || std::abs(away.y) > half_view.y.to_double()) continue;
    const int error = (angle_of(vec_of(away)) - aim).signed_raw();
    if (std::abs(error) < std::abs(least) && in_sight(frame.grid(), vec_of(frame.camera), vec_of(body.place)))
      least = error;
  }
  return aim + wrap_angle(least * (cone - std::abs(least)) / cone);
}

}  // namespace gridfire
