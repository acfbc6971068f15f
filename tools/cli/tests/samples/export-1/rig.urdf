<?xml version="1.0"?>
<!-- Every kind of joint, under awkward names. -->
<robot name="3 */ odd">
  <link name="base"/>
  <link name="a"/>
  <link name="b"/>
  <link name="c"/>
  <link name="d"/>
  <link name="e"/>
  <link name="tip"/>
  <link name="tip names"/>

  <joint name="arm-1" type="revolute">
    <parent link="base"/>
    <child link="a"/>
    <origin xyz="0 0 0.1"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.5708" upper="1.5708" effort="1" velocity="2"/>
  </joint>
  <joint name="arm_1" type="revolute">
    <parent link="a"/>
    <child link="b"/>
    <origin xyz="0.2 0 0" rpy="1.5707963268 0 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.5" upper="0.5" effort="1" velocity="0"/>
  </joint>
  <joint name="&quot;*/ ??/ \ //&#10;#error&#x202E;" type="revolute">
    <parent link="b"/>
    <child link="c"/>
    <origin xyz="0.1 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.5" effort="1" velocity="0"/>
  </joint>
  <joint name="count" type="revolute">
    <parent link="c"/>
    <child link="tip"/>
    <origin xyz="0.05 0 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1" upper="1" effort="1" velocity="0"/>
  </joint>
  <joint name="肩1" type="continuous">
    <parent link="base"/>
    <child link="d"/>
    <origin xyz="0 0.1 0"/>
    <axis xyz="0 0 1"/>
  </joint>
  <joint name="rail" type="prismatic">
    <parent link="d"/>
    <child link="e"/>
    <origin xyz="0 0 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="0" upper="0.25" effort="1" velocity="0"/>
  </joint>
  <joint name="end" type="fixed">
    <parent link="e"/>
    <child link="tip names"/>
    <origin xyz="0 0 0.02"/>
  </joint>
</robot>
