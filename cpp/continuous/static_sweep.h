// A contact is a spring, and looks only a little ahead. What it cannot promise is kept here, after the bodies have
// moved: no solid body passes through a static one.
#pragma once

#include "collision/contacts.h"
#include "collision/scene.h"

namespace scree {

class StaticSweep {
 public:
  explicit StaticSweep(Scene& scene) : scene_(scene) {}

  /// Before the bodies move: notes those that are pressed deep into a static one, or all if `contacts` lack some.
  [[nodiscard]] bool prepare(const ContactLists& contacts, bool areIncomplete);

  // These give false if there was no memory to list an impact. The compound shapes must not have followed the poses
  // yet.
  /// Takes the fast and the pressed bodies along their ways again. They bounce off what they meet, or slide along it.
  [[nodiscard]] bool run(const StepContext& step, List<ContactResult>& impacts);
  /// For a body that has been put elsewhere since: stops it at the first thing on the straight way there.
  [[nodiscard]] bool recheck(uint32_t slot, const StepContext& step, List<ContactResult>& impacts);

 private:
  [[nodiscard]] bool isFast(uint32_t slot) const;
  [[nodiscard]] bool follow(uint32_t slot, uint32_t maxSegments, const StepContext& step, List<ContactResult>& impacts);

  Scene& scene_;
  /// Per awake slot; empty if there is nothing to hit.
  List<bool> isPressed_;
};

}  // namespace scree
