#pragma once

#include "solver/buckling.h"
#include "solver/contact_springs.h"
#include "solver/solver.h"

namespace scree {

/// Chooses the substeps for 'auto'. A contact is a spring whose frequency follows the rate of substeps, so its overlap
/// falls with their square. The stiffness is counted in substeps too, but need not be whole: it glides, so that piles
/// do not jolt.
class SubstepControl {
 public:
  static constexpr float kMaxStiffness = 32;

  /// What the loads ask for, from 4 to 32.
  [[nodiscard]] float stiffness() const { return state_.stiffness; }
  /// For bodies that wake: they fell asleep at this stiffness, and would sag at a lower one.
  void raiseTo(float stiffness);

  /// Before a step moves anything. Returns false without memory.
  [[nodiscard]] bool prepare(const ContactLists& contacts, const Bodies& bodies, uint32_t stepCount);
  /// After the solver, and before it stores its impulses.
  void update(Solver& solver, const ContactLists& contacts, const Bodies& bodies, const StepContext& step,
              uint32_t stepCount);

  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in);

 private:
  struct State {
    float stiffness = kUsualSubsteps;
    /// Whole: what the stiffness glides to.
    float target = kUsualSubsteps;
    /// Seconds for which the loads have asked for more than the target (positive) or less (negative), and of all that
    /// they have asked for since, the nearest to it.
    float trendTime = 0;
    float trendTarget = kUsualSubsteps;
    /// The last Buckling::estimate().
    float buckling = 0;
  };

  /// `excess` is the overlap at the usual substeps over what is tolerated. `lenientExcess`, which alone can raise the
  /// target, tolerates as much between faces as at points.
  void aim(float excess, float lenientExcess, float seconds);

  State state_;
  Buckling buckling_;
};

}  // namespace scree
