#pragma once

#include <cstdint>
#include <numbers>

namespace scree {

struct ContactSpring {
  /// The frequency, as a share of the rate of substeps.
  float share;
  float dampingRatio;
};

// A deep pile sways. With a stiffer contact, or other damping, it takes seconds longer to stop.
/// 40 Hz at 4 substeps.
constexpr ContactSpring kCircleSpring{1.0F / 6, 30};
/// 35 Hz.
constexpr ContactSpring kPointSpring{7.0F / 48, 20};
/// A contact with a static proxy has only one body that gives, and can bear a stiffer spring.
constexpr float kProxyStiffening = 2;

/// What 'auto' takes at least.
constexpr float kUsualSubsteps = 4;
/// Per second.
constexpr float kUsualSubstepRate = 60 * kUsualSubsteps;

/// A spring under a steady force F gives by F / (effective mass * omega^2). This is 1 / omega^2 at the usual substeps,
/// in seconds squared.
constexpr float usualCompliance(ContactSpring spring, bool hasProxy) {
  const float omega =
      2 * std::numbers::pi_v<float> * spring.share * kUsualSubstepRate * (hasProxy ? kProxyStiffening : 1);
  return 1 / (omega * omega);
}

}  // namespace scree
