<?xml version="1.0"?>
<!-- Metres and radians; x is forward, y to the left and z up. -->
<robot name="puppet">
  <link name="base"/>
  <link name="neck"/>
  <link name="head"/>
  <link name="face"/>
  <link name="eye_mount"/>
  <link name="eyes"/>
  <link name="chin"/>
  <link name="shoulder"/>
  <link name="upper_arm"/>
  <link name="forearm"/>
  <link name="hand"/>

  <joint name="pan" type="revolute">
    <parent link="base"/>
    <child link="neck"/>
    <origin xyz="0 0 0.2"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.3962634" upper="1.3962634" effort="1" velocity="6"/>
  </joint>
  <joint name="tilt" type="revolute">
    <parent link="neck"/>
    <child link="head"/>
    <origin xyz="0 0 0.05"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-0.6108652" upper="0.6981317" effort="1" velocity="6"/>
  </joint>
  <joint name="face_plate" type="fixed">
    <parent link="head"/>
    <child link="face"/>
    <origin xyz="0.06 0 0.04"/>
  </joint>
  <joint name="eyes_pan" type="revolute">
    <parent link="face"/>
    <child link="eye_mount"/>
    <origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.5235988" upper="0.5235988" effort="1" velocity="10"/>
  </joint>
  <joint name="eyes_tilt" type="revolute">
    <parent link="eye_mount"/>
    <child link="eyes"/>
    <origin xyz="0 0 0"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-0.3490659" upper="0.3490659" effort="1" velocity="10"/>
  </joint>
  <joint name="jaw" type="revolute">
    <parent link="head"/>
    <child link="chin"/>
    <origin xyz="0.02 0 -0.01"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.4363323" effort="1" velocity="10"/>
  </joint>
  <joint name="shoulder_pan" type="revolute">
    <parent link="base"/>
    <child link="shoulder"/>
    <origin xyz="0 -0.1 0.15"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.0471976" upper="1.3089969" effort="1" velocity="6"/>
  </joint>
  <joint name="shoulder_lift" type="revolute">
    <parent link="shoulder"/>
    <child link="upper_arm"/>
    <origin xyz="0.02 0 0"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-1.3962634" upper="1.0471976" effort="1" velocity="6"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0.18 0 0"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0.0872665" upper="2.443461" effort="1" velocity="6"/>
  </joint>
  <joint name="wrist" type="fixed">
    <parent link="forearm"/>
    <child link="hand"/>
    <origin xyz="0.18 0 0"/>
  </joint>
</robot>
