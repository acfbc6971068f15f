<?xml version="1.0"?>
<robot name="odd_arm">
  <link name="floor"/>
  <link name="camera"/>
  <link name="turret"/>
  <link name="upper"/>
  <link name="bracket"/>
  <link name="lower"/>
  <link name="ram"/>
  <link name="wrist"/>
  <link name="hand"/>
  <link name="tool"/>

  <joint name="mount" type="fixed">
    <parent link="floor"/><child link="camera"/>
    <origin xyz="0.4 -0.1 0.6" rpy="2.1 0.3 -1.2"/>
  </joint>
  <joint name="turn" type="continuous">
    <parent link="floor"/><child link="turret"/>
    <origin xyz="0.01 0.02 0.1" rpy="0.1 -0.2 0.3"/>
    <axis xyz="0 0 5"/>
  </joint>
  <joint name="shoulder" type="revolute">
    <parent link="turret"/><child link="upper"/>
    <origin xyz="0.03 0 0.05" rpy="0 3.1 0"/>
    <axis xyz="0.1 0.5 0"/>
    <limit lower="1.8" upper="4.6" effort="1" velocity="2"/>
  </joint>
  <joint name="offset" type="fixed">
    <parent link="upper"/><child link="bracket"/>
    <origin xyz="0 0.02 0.2" rpy="0.4 0 0.7"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="bracket"/><child link="lower"/>
    <origin xyz="0 0 0.03"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-2.6" upper="0.1" effort="1" velocity="2"/>
  </joint>
  <joint name="extend" type="prismatic">
    <parent link="lower"/><child link="ram"/>
    <origin xyz="0 0 0.12" rpy="0 0.1 0"/>
    <axis xyz="0 0.2 2"/>
    <limit lower="-0.01" upper="0.0837" effort="1" velocity="0.1"/>
  </joint>
  <joint name="roll" type="revolute">
    <parent link="ram"/><child link="wrist"/>
    <origin xyz="0 0 0.05"/>
    <axis xyz="0 0 1"/>
    <limit lower="-4" upper="-0.5" effort="1" velocity="3"/>
  </joint>
  <joint name="pitch" type="revolute">
    <parent link="wrist"/><child link="hand"/>
    <origin xyz="0.01 0 0.02" rpy="-0.3 0.2 1"/>
    <limit lower="-1.5" upper="1.5" effort="1" velocity="3"/>
  </joint>
  <joint name="flange" type="fixed">
    <parent link="hand"/><child link="tool"/>
    <origin xyz="0 0.01 0.06" rpy="0 1.2 0"/>
  </joint>
</robot>
