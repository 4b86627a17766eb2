#pragma once

#include "world/layer_rules.h"
#include "world/step_record.h"

namespace scree {

struct Event {
  enum class Type : uint8_t { begin, end, endByRemoval };

  Encounter encounter;
  Type type;
};

/// Events are the difference between the pairs that touch in one step and in the next. So whatever ends a touch, its
/// `begin` gets exactly one `end`.
class Events {
 public:
  /// Call before the step changes anything.
  [[nodiscard]] bool reserve(const Bodies& bodies, const ContactLists& contacts, size_t overlapCount);
  /// Call after it, while slots are as it saw them. A saturated step may have missed pairs, and ends only those that
  /// are clearly apart.
  void update(const Bodies& bodies, const LayerRules& rules, const StepRecord& step, bool isSaturated);

  /// The steps from here on make up a new frame.
  void beginFrame() { isFrameEmpty_ = true; }
  [[nodiscard]] std::span<const Event> ofFrame() const { return isFrameEmpty_ ? std::span<const Event>() : events_; }
  [[nodiscard]] std::span<const Event> ofLastStep() const { return std::span(events_).subspan(lastStepBegin_); }

 private:
  void collect(const Bodies& bodies, const StepRecord& step);
  void end(Encounter pair, const Bodies& bodies);

  /// Each pair that has begun and not ended, sorted.
  List<Encounter> open_;
  List<Encounter> nextOpen_;
  List<Encounter> found_;
  List<Event> events_;
  uint32_t lastStepBegin_ = 0;
  bool isFrameEmpty_ = true;
};

}  // namespace scree
