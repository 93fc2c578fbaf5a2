pub mod level;
pub mod route;
pub mod sim;
pub mod tuning;
