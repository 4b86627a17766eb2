// Continuous collision against static bodies. A contact is soft, and its speculative distance is short; so this runs
// after the bodies have moved, and ensures that no solid body tunnels through a static one.
#pragma once

#include "collision/contacts.h"
#include "collision/scene.h"

namespace scree {

class StaticSweep {
 public:
  explicit StaticSweep(Scene& scene) : scene_(scene) {}

  /// Before the bodies move: notes those that are pressed deep into a static one, or all if `contacts` lack some.
  [[nodiscard]] bool prepare(const ContactLists& contacts, bool areIncomplete);

  // These give false if there was no memory to list an impact. The compound shapes must still be at their old poses.
  /// Sweeps the fast and the pressed bodies along their paths. They bounce off what they hit, or slide along it.
  [[nodiscard]] bool run(const StepContext& step, List<ContactResult>& impacts);
  /// For a body that has been moved since run(): stops it at the first obstacle on the straight path there.
  [[nodiscard]] bool recheck(uint32_t slot, const StepContext& step, List<ContactResult>& impacts);

 private:
  [[nodiscard]] bool isFast(uint32_t slot) const;
  [[nodiscard]] bool sweepBody(uint32_t slot, uint32_t maxSegments, const StepContext& step,
                               List<ContactResult>& impacts);

  Scene& scene_;
  /// Per awake slot; empty if there is nothing to hit.
  List<bool> isPressed_;
};

}  // namespace scree
