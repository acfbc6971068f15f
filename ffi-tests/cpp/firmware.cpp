// Built for a Cortex-M0, where even unoptimised it must need no heap, soft float or C++ runtime.

#include <sinew.hpp>

using namespace sinew;

constexpr ChainJoint head[] = {chain_hinge({}, y_axis, -80_deg, 80_deg), chain_fixed({0_fx, 0_fx, 0.12_fx})};
constexpr Servo neck = servo(0, 500, 2500, 180_deg);

int main() {
    uint32_t scratch[SINEW_CHAIN_SCRATCH_LEN(1)];
    JointValue pan;
    if (!chain_solve(head, Vec3{0.1_fx, 0_fx, 0.05_fx}, scratch, one(pan))) return 0;
    return servo_pulse_at(neck, pan.angle())->microseconds;
}
