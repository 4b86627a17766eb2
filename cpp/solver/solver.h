#pragma once

#include "core/stable_vector.h"
#include "solver/partition.h"

namespace scree {

/// The soft step (Erin Catto, "Solver2D"), on the bodies that have contacts or links: collide once, then take substeps
/// of accelerate, push, move, relax.
///
/// Each stretch of kRegionSize awake slots is a region, which the order of the slots makes a compact piece of the
/// world. Regions share no body, so threads take them side by side, and each stays in the cache for a whole substep.
/// The few contacts between two regions form one more, the border, which is solved between those passes.
class Solver {
 public:
  static constexpr uint32_t kRegionSize = 2048;

  /// Takes all the memory that the step needs, and changes nothing outside the solver.
  [[nodiscard]] bool prepare(const ContactLists& contacts, const Bodies& bodies, const Walls& walls,
                             const StepContext& step);
  void solve(const StepContext& step);
  void store(ContactLists& contacts, const StepContext& step, Bodies& bodies);

  /// How many of the contacts have no gap.
  [[nodiscard]] uint32_t touchingCount() const { return touchingCount_; }
  /// After solve(), and until the next prepare(). `contacts` are the ones that it was prepared with.
  [[nodiscard]] Touch touchOf(const ContactLists& contacts, uint32_t contact) const;

 private:
  struct Home {
    Region region;
    /// The numbers of the link rows whose first body lives here.
    List<uint32_t> links;
    /// Its contacts and links whose second body lives in another.
    List<Colouring::Entry> crossing;
    /// Its bodies that are in the border too.
    List<SolverBodies::Guest> guests;
  };

  // solver_setup.cpp
  [[nodiscard]] bool dealHome(uint32_t home, const ContactLists& contacts);
  [[nodiscard]] bool dealBorder();
  [[nodiscard]] bool findGuests();
  [[nodiscard]] bool crosses(uint32_t a, uint32_t b) const { return (a ^ b) >= kRegionSize && b < awakeCount_; }

  void forEachHome(Callback<void(Home&)> pass);
  void bounce(const StepContext& step);

  Roster<Home> homes_;
  uint32_t homeCount_ = 0;
  Region border_;
  /// Those of all homes.
  List<SolverBodies::Guest> guests_;

  /// Per awake slot: its body's number at home, or 0.
  Buffer<uint32_t> homeBodies_;
  /// The same for the border; all 0 between steps.
  List<uint32_t> borderBodies_;
  /// Per contact: its seat in its region.
  Buffer<uint32_t> seats_;
  uint32_t awakeCount_ = 0;
  uint32_t batchCount_ = 0;
  uint32_t touchingCount_ = 0;
  bool canBounce_ = false;
};

}  // namespace scree
