// In a snapshot: what contacts() gives. It decides nothing, so it is no part of a hash.

#include "query/contact_report.h"

namespace scree {
namespace {

constexpr SectionTag kReportSection{"RPRT"};
constexpr uint32_t kBoundsIndex = UINT32_MAX;

/// Bodies are named by index.
struct SavedReport {
  uint32_t a, b, sensor;
  float x, y, normalX, normalY, depth, impulse;
};

}  // namespace

void ContactReport::save(ArchiveWriter& out, const IdPool& ids) const {
  out.section(kReportSection, [&] {
    out.putEach<SavedReport>([&] {
      for (const ContactEvent& e : all_) {
        const std::optional<uint32_t> a = ids.indexOf(e.a);
        const std::optional<uint32_t> b = e.b == 0 ? kBoundsIndex : ids.indexOf(e.b);
        if (!a || !b) continue;
        out.put(SavedReport{*a, *b, e.sensor ? 1U : 0U, finiteOrZero(e.point.x), finiteOrZero(e.point.y),
                            finiteOrZero(e.normal.x), finiteOrZero(e.normal.y), finiteOrZero(e.depth),
                            finiteOrZero(e.impulse)});
      }
    });
  });
}

void ContactReport::load(ArchiveReader& in, const IdPool& ids) {
  in.section(kReportSection, [&] {
    const ListHead head = in.takeHead<SavedReport>();
    in.requireRoom(all_.makeRoom(head.count));
    in.takeEach<SavedReport>(head, [&](const SavedReport& r) {
      const Id a = ids.idAt(r.a);
      const Id b = ids.idAt(r.b);
      in.require(a != 0 && (b > a || r.b == kBoundsIndex));
      in.requireWithin(std::array{r.x, r.y, r.normalX, r.normalY, r.depth, r.impulse});
      all_.add({a, b, 0, 0, {r.x, r.y}, {r.normalX, r.normalY}, r.depth, r.impulse, r.sensor != 0});
    });
  });
}

}  // namespace scree
