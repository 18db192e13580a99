mod belts;
mod chaos;
mod files;
mod naive_scheduler;
mod nav;
mod nav_edits;
mod nav_model;
mod properties;
