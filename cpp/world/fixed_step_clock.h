#pragma once

#include "archive/archive.h"

namespace scree {

/// The accumulator behind advance(): it turns frames of any length into steps of one length. All times are seconds.
class FixedStepClock {
 public:
  /// What would wait to be simulated after a frame of this length.
  [[nodiscard]] double pendingAfter(double elapsed, double step) const;
  [[nodiscard]] double pending() const { return pending_; }

  void beginFrame(double pending, double step);
  [[nodiscard]] bool isInFrame() const { return isInFrame_; }
  /// Of this frame, whatever a hook does to the world's options.
  [[nodiscard]] double step() const { return step_; }
  [[nodiscard]] bool isStepDue() const;
  /// The share of the pending time that the next step uses up.
  [[nodiscard]] float shareOfNextStep() const { return static_cast<float>(std::min(step_ / pending_, 1.0)); }
  void finishStep() { pending_ -= step_; }
  /// Gives how far along the next step is, from 0 to 1.
  double endFrame(double nextStep);

  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in);

 private:
  double pending_ = 0;
  double step_ = 0;
  bool isInFrame_ = false;
};

}  // namespace scree
