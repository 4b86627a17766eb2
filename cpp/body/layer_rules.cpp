#include "body/layer_rules.h"

namespace scree {
namespace {

constexpr SectionTag kRuleSection{"RULE"};

/// One for each layer: masks of the layers that it has this rule with.
struct SavedLayer {
  uint32_t ignored, overlapped;
};

}  // namespace

void LayerRules::save(ArchiveWriter& out) const {
  out.section(kRuleSection, [&] {
    out.putHead<SavedLayer>(kLayers);
    for (uint32_t layer = 0; layer < kLayers; ++layer) out.put(SavedLayer{ignored_[layer], overlapped_[layer]});
  });
}

void LayerRules::load(ArchiveReader& in) {
  in.section(kRuleSection, [&] {
    uint32_t layer = 0;
    in.takeEach<SavedLayer>([&](const SavedLayer& saved) {
      if (!in.requireKnown(layer < kLayers)) return;
      for (uint32_t bits = saved.ignored | saved.overlapped; bits != 0; bits &= bits - 1)
        set(layer, lowestBit(bits), ((saved.ignored >> lowestBit(bits)) & 1U) != 0 ? Rule::ignore : Rule::overlap);
      ++layer;
    });
  });
}

}  // namespace scree
