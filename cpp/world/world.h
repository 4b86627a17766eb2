#pragma once

#include <span>

#include "continuous/barriers.h"
#include "core/column.h"
#include "core/status.h"
#include "events/events.h"
#include "events/overlaps.h"
#include "geometry/overlap.h"
#include "joints/link_checks.h"
#include "query/contact_report.h"
#include "query/queries.h"
#include "sleep/sleep.h"
#include "world/settings.h"

namespace scree {

struct CircleColumns {
  uint32_t count = 0;
  Column x, y, radius, vx, vy;
};

struct StepStats {
  /// Dynamic and kinematic.
  uint32_t awake = 0;
  uint32_t contacts = 0;
  uint64_t pairTests = 0;
  bool saturated = false;
  /// Compound shapes that were transformed to the world.
  uint32_t placed = 0;
  /// Milliseconds by stage.
  double sortMs = 0, pairsMs = 0, contactsMs = 0, solveMs = 0, moveMs = 0, eventsMs = 0;
};

/// Views are laid out by public index, with 0 at free ones.
enum class View : uint8_t {
  positions,
  velocities,
  angles,
  radii,
  tags,
  blendedPositions,
  blendedAngles,
  boxes,
  kinds,
  shapeStamps,
  elevations
};

/// Every call that returns a Status checks its arguments, and changes nothing if it fails.
class World {
 public:
  /// Milliseconds since any moment; only for stats().
  using Clock = double (*)();
  explicit World(Clock clock = nullptr) : clock_(clock) {}

  Status configure(const SettingChanges& changes);
  [[nodiscard]] const Settings& settings() const { return settings_; }
  Status setRule(double layerA, double layerB, Rule rule);

  // Bodies: world_bodies.cpp
  Status reserve(double capacity);
  /// The definition needs shapes.
  Status add(const BodyChanges& definition, Id& id);
  /// Writes the new ids, as doubles, to `ids`, which may be one of the columns.
  Status addCircles(const CircleColumns& circles, const BodyChanges& options, double* ids);
  bool remove(Id id);
  Status get(Id id, BodyState& state, List<double>& shapes) const;
  Status set(Id id, const BodyChanges& changes);
  [[nodiscard]] const IdPool& ids() const { return bodies().ids(); }
  [[nodiscard]] uint32_t count() const { return bodies().count(); }

  // Forces: world_forces.cpp
  Status applyForce(Id id, Vec2 force, const std::optional<Vec2>& at = {});
  Status applyImpulse(Id id, Vec2 impulse, const std::optional<Vec2>& at = {});
  Status applyTorque(Id id, double torque);

  // Links: world_links.cpp
  Status addLink(const LinkChanges& definition, Id& id);
  Status setLink(Id id, const LinkChanges& changes);
  bool removeLink(Id id);
  /// `force` is the mean tension in the last step.
  Status getLink(Id id, LinkDef& def, double& force) const;
  [[nodiscard]] const Links& links() const { return scene_.links; }
  /// x0, y0, x1, y1 of each link, by index.
  void readLinkLines(float* out) const;

  // Time: world_step.cpp
  Status step(double dt);
  /// To advance by a frame: beginAdvance(); takeFixedStep() while isStepDue(); endAdvance(), which gives how far
  /// along the next step is. The host runs its hooks in between.
  Status beginAdvance(double elapsed);
  [[nodiscard]] bool isStepDue() const;
  Status takeFixedStep();
  double endAdvance();
  [[nodiscard]] double fixedStepInHand() const { return advanceStep_; }
  [[nodiscard]] const StepStats& stats() const { return stats_; }

  // Whole arrays, by index: world_arrays.cpp
  /// `out` needs viewWidth() 32-bit entries per index. `alpha` is for the blended views.
  Status readView(View view, double alpha, void* out);
  static uint32_t viewWidth(View view);
  /// `xy` holds two numbers per index.
  Status setPositions(const double* xy);
  Status setVelocities(const double* xy);
  Status applyForces(const double* xy);

  // Questions: world_queries.cpp
  Status collide(Id a, Id b, std::optional<Overlap>& overlap);
  /// With no radius, a point.
  Status queryCircle(Vec2 centre, double radius, const Filter& filter, List<Id>& found);
  Status queryBox(const Bounds& box, const Filter& filter, List<Id>& found);
  Status queryShape(ShapeList shapes, const Filter& filter, List<Id>& found);
  Status nearest(Vec2 point, double k, const Filter& filter, List<Neighbour>& found);
  /// With no radius, a ray.
  Status castCircle(Vec2 from, Vec2 to, double radius, const Filter& filter, Hit& hit);
  Status contacts(std::optional<Id> id, List<ContactEvent>& found);
  [[nodiscard]] std::span<const Event> events() const;
  Status elevationAt(Vec2 point, double& elevation);
  Status listCells(CellList& cells);
  /// How often an index of bodies has been built from nothing.
  [[nodiscard]] uint32_t treeBuildCount() const { return scene_.trees.buildCount(); }

 private:
  friend class Snapshot;

  [[nodiscard]] bool updateReport() { return report_.update(bodies(), lastStep(), sleep_.contacts()); }
  [[nodiscard]] Bodies& bodies() { return scene_.bodies; }
  [[nodiscard]] const Bodies& bodies() const { return scene_.bodies; }
  void noteChanging(uint32_t index);
  Status findLink(Id id, uint32_t& link) const;
  void wakeEndsOf(const LinkDef& def);
  /// Returns whether any broke.
  bool breakLinks();
  Status findIndex(Id id, uint32_t& index, const char* argument = "id") const;
  Id insert(const BodyState& state, ShapeList shapes);
  Status prepareQuery(const Filter& filter);
  Status addForce(uint32_t index, Float4 load);

  Status simulate(double dt, float bankShare);
  [[nodiscard]] StepContext makeContext(double dt) const;
  [[nodiscard]] bool wake(const StepContext& step);
  [[nodiscard]] bool sortIfDue();
  [[nodiscard]] bool collectContacts(const StepContext& step);
  void moveBodies(const StepContext& step, StepStats& stats);
  void report(const StepContext& step, StepStats& stats);
  [[nodiscard]] StepRecord lastStep() const { return {contacts_.previous(), solver_, impacts_, overlaps_.all()}; }

  Settings settings_;
  Scene scene_;
  Forces forces_;
  Sleep sleep_{scene_};
  Terrain terrain_{scene_};
  StaticSweep staticSweep_{scene_};
  PairSearch pairSearch_{scene_};
  Contacts contacts_;
  ContactLists wokenContacts_;
  Overlaps overlaps_{scene_};
  Solver solver_;
  List<ContactResult> impacts_;
  Events events_;
  ContactReport report_;
  Buffer<std::byte> compoundScratch_;

  uint32_t stepCount_ = 0;
  uint32_t stepsSinceSort_ = 0;
  /// Bodies added or placed since the last sort.
  uint32_t unsortedCount_ = 0;

  /// Time that advance() has been given and not yet stepped.
  double unsimulated_ = 0;
  double advanceStep_ = 0;
  bool insideAdvance_ = false;

  Clock clock_;
  StepStats stats_;
};

}  // namespace scree
