//! How things move. Each step is a function of one thing's state, its input and what is around it,
//! so that a client can replay it alone. A physics engine's solver keeps state across bodies and
//! steps, which a correction could not carry; parry supplies the geometry.

pub(crate) mod convex;
pub(crate) mod devices;
pub(crate) mod driving;
pub(crate) mod flight;
pub(crate) mod level;
pub(crate) mod obstacles;
pub(crate) mod rigid;
pub(crate) mod walking;
