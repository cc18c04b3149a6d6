#include "client/session/loss_meter.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

TEST(LossMeter, CountsWhatNeverComesButNotWhatComesLate) {
  LossMeter reordered;
  LossMeter lossy;
  for (PacketNumber first = 0; first < 2000; first += 4) {
    for (const int offset : {0, 3, 2, 1}) reordered.count(first + offset);
    for (const int offset : {0, 3, 1}) lossy.count(first + offset);
  }
  EXPECT_NEAR(reordered.loss(), 0, 1e-9);
  EXPECT_NEAR(lossy.loss(), 0.25, 0.01);
}

TEST(LossMeter, TakesBackOnlyWhatItCounted) {
  LossMeter meter;
  meter.count(0);
  meter.count(50);
  const double after_outage = meter.loss();
  meter.count(1);
  EXPECT_DOUBLE_EQ(meter.loss(), after_outage);
}

}  // namespace
}  // namespace gridfire
