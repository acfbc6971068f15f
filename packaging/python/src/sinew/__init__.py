"""Fixed-point IK, skinning, atlas painting and servo control over NumPy arrays.

Numbers go in and come out as floats, and angles as radians. Quaternions are (x, y, z, w), and
matrices act on column vectors. Space is right-handed, and coordinates lie strictly within +-16384
in any unit. A refusal raises `Error`; a missed target is a `Report`.
"""

from . import _about, affine, fixed, quat, vector
from ._about import code_path
from ._actuators import Actuator, ActuatorOutput, ActuatorRig, JointBank, JointReport, MotionLimits
from ._anim.blending import (
    BlendOptions,
    Layer,
    apply_additive,
    blend,
    cross_fade,
    fade_weight,
    make_additive,
    mask_subtree,
)
from ._anim.clip import Clip, RootMotion, RootOptions
from ._anim.curves import Curves, Event, Events
from ._anim.playback import Playback
from ._anim.prepared_rig import PreparedRig, skinning_matrices
from ._arguments import Wrap
from ._asset.asset import Asset, Item
from ._asset.mesh import BakedMesh, MeshPart, Submesh
from ._atlas.charts import AtlasPoint, ChartAxis, ChartOptions, Charts, Cylinder
from ._atlas.layout import Layout, Rect, Texc, UvRect, read_texc, write_texc
from ._atlas.packed import Packed, PackOptions, UvQuality, measure_uvs, pack_atlas
from ._atlas.surface import AtlasMesh, AtlasQuality, Unwrapped
from ._ik.aim import AimOptions, AimSolution, solve_aim, solve_aim_world
from ._ik.body import (
    AimGoal,
    BodyOptions,
    BodyReport,
    BodySolution,
    DirectionGoal,
    Goal,
    GoalOutcome,
    GoalReport,
    OrientationGoal,
    PoleGoal,
    PositionGoal,
    solve_body,
    solve_body_pose,
)
from ._ik.chain import (
    BallJoint,
    Chain,
    ChainOptions,
    ChainSolution,
    FixedJoint,
    HingeJoint,
    SlideJoint,
)
from ._ik.character import (
    Eye,
    FeetOptions,
    FeetSolution,
    GazeJoint,
    GazeOptions,
    Leg,
    plant_feet,
    spread_gaze,
)
from ._ik.fabrik import (
    ConeLimit,
    FabrikJoint,
    FabrikOptions,
    FabrikSolution,
    FabrikTreeSolution,
    HingeLimit,
    solve_fabrik,
    solve_fabrik_pose,
    solve_fabrik_tree,
)
from ._ik.look_at import (
    LookAtOptions,
    LookAtSolution,
    Roll,
    solve_look_at,
    solve_look_at_local,
    solve_look_at_pose,
)
from ._ik.planar import (
    Ccd2Options,
    Modifier2,
    TwoBone2Options,
    TwoBone2Solution,
    run_modifiers2,
    solve_ccd2,
    solve_two_bone2,
    solve_two_bone2_pose,
)
from ._ik.report import Outcome, Report, least_tolerance
from ._ik.telemetry import Histogram, Telemetry
from ._ik.two_bone3 import (
    BatchTurns,
    LimbTurns,
    TwoBone3Options,
    TwoBone3Solution,
    solve_two_bone3,
    solve_two_bone3_batch,
    solve_two_bone3_local,
    solve_two_bone3_pose,
    solve_two_bone3_world,
)
from ._image import Band, Image, PngHeader, fill_image, get_pixel, read_png_header
from ._mesh.bind import Binding, BindMethod, BindOptions, bind
from ._mesh.encoding import SetupPose2
from ._mesh.flat import FlatMesh, RingBias, build_ribbon, build_ring
from ._mesh.influences import Influences
from ._mesh.mesh import BindPose, Mesh
from ._mesh.prepared import PreparedMesh, skinning_order
from ._mesh.reweight import CopyWeightsOptions, copy_weights, keep_weights, make_rigid
from ._mesh.skin import Palette, Skin2, Skin3, Skinning, Vertices
from ._paint.brush import Blend, BrushOptions, StrokeOptions, StrokeResult
from ._paint.canvas import Canvas, NormalMap
from ._paint.decal import DecalImage, DecalLayer, DecalOptions
from ._paint.picker import Hit, Picker, PickOptions
from ._paint.surface_brush import SurfaceBrush, SurfaceDabOptions, SurfaceStrokeOptions
from ._paint.transfer import TextureTransfer, TransferOptions, fill_gutters
from ._raw.error import Error
from ._raw.error_kind import ErrorKind
from ._servo import Pulse, Servo, ServoBank, ServoReport
from ._show import ShowInfo, ShowPlayer, ShowPlayerReport, Shows
from ._skeleton.articulation import (
    Articulation,
    BallMotion,
    Coupling,
    FloatingMotion,
    FreeMotion,
    HingeMotion,
    JointMotion,
    SlideMotion,
)
from ._skeleton.editor2 import Editor2, NodeId, NodeInfo, NodeRole
from ._skeleton.rig3 import Pose3, Rig3
from ._skeleton.skeleton2 import Bone2, Inheritance, Polar, Pose2, Skeleton2
from ._trajectory import Easing, PlannedLine, TimedMove, ease, plan_line
from ._transform import Transform2, Transform3
from ._view.camera import Camera, Light, Lighting
from ._view.draw import DepthBuffer, DrawOptions, Filter, draw_triangles2, draw_triangles3
from ._view.overlay import Alert, WeightOverlay, weight_color
from ._view.volume import VolumeOptions, Voxels, radiance_to_srgb

__version__ = _about.version()

__all__ = [
    "Actuator", "ActuatorOutput", "ActuatorRig", "AimGoal", "AimOptions", "AimSolution", "Alert",
    "Articulation", "Asset", "AtlasMesh", "AtlasPoint", "AtlasQuality", "BakedMesh", "BallJoint",
    "BallMotion", "Band", "BatchTurns", "BindMethod", "BindOptions", "BindPose", "Binding", "Blend",
    "BlendOptions", "BodyOptions", "BodyReport", "BodySolution", "Bone2", "BrushOptions", "Camera",
    "Canvas", "Ccd2Options", "Chain", "ChainOptions", "ChainSolution", "ChartAxis", "ChartOptions",
    "Charts", "Clip", "ConeLimit", "CopyWeightsOptions", "Coupling", "Curves", "Cylinder",
    "DecalImage", "DecalLayer", "DecalOptions", "DepthBuffer", "DirectionGoal", "DrawOptions",
    "Easing", "Editor2", "Error", "ErrorKind", "Event", "Events", "Eye", "FabrikJoint",
    "FabrikOptions", "FabrikSolution", "FabrikTreeSolution", "FeetOptions", "FeetSolution",
    "Filter", "FixedJoint", "FlatMesh", "FloatingMotion", "FreeMotion", "GazeJoint", "GazeOptions",
    "Goal", "GoalOutcome", "GoalReport", "HingeJoint", "HingeLimit", "HingeMotion", "Histogram",
    "Hit", "Image", "Influences", "Inheritance", "Item", "JointBank", "JointMotion", "JointReport",
    "Layer", "Layout", "Leg", "Light", "Lighting", "LimbTurns", "LookAtOptions", "LookAtSolution",
    "Mesh", "MeshPart", "Modifier2", "MotionLimits", "NodeId", "NodeInfo", "NodeRole", "NormalMap",
    "OrientationGoal", "Outcome", "PackOptions", "Packed", "Palette", "PickOptions", "Picker",
    "PlannedLine", "Playback", "PngHeader", "Polar", "PoleGoal", "Pose2", "Pose3", "PositionGoal",
    "PreparedMesh", "PreparedRig", "Pulse", "Rect", "Report", "Rig3", "RingBias", "Roll",
    "RootMotion", "RootOptions", "Servo", "ServoBank", "ServoReport", "SetupPose2", "ShowInfo",
    "ShowPlayer", "ShowPlayerReport", "Shows", "Skeleton2", "Skin2", "Skin3", "Skinning",
    "SlideJoint", "SlideMotion", "StrokeOptions", "StrokeResult", "Submesh", "SurfaceBrush",
    "SurfaceDabOptions", "SurfaceStrokeOptions", "Telemetry", "Texc", "TextureTransfer",
    "TimedMove", "TransferOptions", "Transform2", "Transform3", "TwoBone2Options",
    "TwoBone2Solution", "TwoBone3Options", "TwoBone3Solution", "Unwrapped", "UvQuality", "UvRect",
    "Vertices", "VolumeOptions", "Voxels", "WeightOverlay", "Wrap", "affine", "apply_additive",
    "bind", "blend", "build_ribbon", "build_ring", "code_path", "copy_weights", "cross_fade",
    "draw_triangles2", "draw_triangles3", "ease", "fade_weight", "fill_gutters", "fill_image",
    "fixed", "get_pixel", "keep_weights", "least_tolerance", "make_additive", "make_rigid",
    "mask_subtree", "measure_uvs", "pack_atlas", "plan_line", "plant_feet", "quat",
    "radiance_to_srgb", "read_png_header", "read_texc", "run_modifiers2", "skinning_matrices",
    "skinning_order", "solve_aim", "solve_aim_world", "solve_body", "solve_body_pose", "solve_ccd2",
    "solve_fabrik", "solve_fabrik_pose", "solve_fabrik_tree", "solve_look_at",
    "solve_look_at_local", "solve_look_at_pose", "solve_two_bone2", "solve_two_bone2_pose",
    "solve_two_bone3", "solve_two_bone3_batch", "solve_two_bone3_local", "solve_two_bone3_pose",
    "solve_two_bone3_world", "spread_gaze", "vector", "weight_color", "write_texc",
]  # fmt: skip
