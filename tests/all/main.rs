mod belts;
mod nav;
mod nav_edits;
mod nav_model;
