import numpy as np

import sinew
from reference import close, refused


def servo(**changes):
    return sinew.Servo(**{"channel": 4, "pulse_us": (500, 2500), "limits": (-0.5, 0.75)} | changes)


def test_calibration():
    geared = servo(ratio=2, reversed=True, trim_us=-7)
    pulse, wanted = geared.pulse_at(0.3), 1500 - 2000 * 0.6 / np.pi - 7
    assert (pulse.channel, pulse.microseconds) == (4, round(wanted))
    close(pulse.fine_width / 256, wanted, 0.01)
    assert pulse.ticks(20000, 4096) == round(wanted * 4096 / 20000)
    close(geared.angle_at([0, 0.5, 9]), (-0.5, 0.125, 0.75))
    close(servo(zero=1, travel=3).reach(), (-1, 2))
    assert servo(curve=[(-1, 900), (0, 1000), (1, 2000)]).pulse_at(0.25).microseconds == 1250
    with refused("TOO_LARGE", "curve"):
        servo(curve=[(0, 1000)] * 17).reach()
    with refused("INVALID_PULSE_RANGE", index=1):
        sinew.ServoBank([servo(), servo(pulse_us=(2000, 1000))])


def test_motion():
    bank = sinew.ServoBank([servo(max_speed=1), servo(max_speed=0.25)])
    assert [pulse.microseconds for pulse in bank.update(0.02)] == [0, 0]
    bank.start()
    assert [pulse.microseconds for pulse in bank.update(0.02)] == [1500, 1500]

    close(bank.move_together([0.5, 0.25]), 1, 1e-3)
    bank.update(0.5)
    close([report[:2] for report in bank.inspect()], [(0.25, 0.5), (0.125, 0.25)], 1e-3)
    bank.stop(range(1))
    bank.set_goals([0], servos=range(1, 2))
    bank.update(9)
    close([report.angle for report in bank.inspect()], (0.25, 0), 1e-3)
    close(bank.move_together([0], members=[0], at_least=3), 3, 1e-3)

    bank.switch_off(range(1, 2))
    assert [report.is_on for report in bank.inspect()] == [True, False]
    with refused("OUT_OF_RANGE", "elapsed"):
        bank.update(-0.02)
    with refused("LENGTH_MISMATCH", "goals"):
        bank.set_goals([0])
