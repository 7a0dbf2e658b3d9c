//! The host and its clients together, over a simulated link.

mod bars;
mod coop;
mod coop_figures;
mod crowd;
mod deaths;
mod devices;
mod figures;
mod forgery;
mod hits;
mod hostile;
mod joining;
mod lab;
mod objects;
mod prediction;
mod program;
mod rounds;
mod states;
mod voice;
mod votes;
