tactus_tests(physics tactus_physics)

tactus_tests_on_bullet(physics
  ONLY Body.* Sleep.* Kinematic.* Strays.* BadInput.* Stack.* Pile.* Overlap.* Bounce.* Collision.* Friction.* Seams.*
    FastBodies.* Contacts.* Triggers.* Filters.* Pendulum.* Spring.* Motor.* PositionMotor.* Hinge.* Slider.*
    FixedJoint.* ConeTwist.* Distance.* SixAxis.* Joints.* Winch.* Net.* Chain.OfPlainJoints* Chain.OfCords*
    Chain.HoldsAHeavy* Character.* Query.* DebugLines.*
  BUT Stack.OfTwenty* Collision.PassesAlongARow*)
add_subdirectory(cases)
