//! Recipe tables: CSV, FactorioLab JSON, and `convert`.

mod convert;
mod csv;
mod factoriolab;

use undercroft::defs::Defs;
use undercroft::scenario::{self, Error, Origin};

use super::Folder;

/// What a file of this name and content defines.
fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Defs, Error> {
    let folder = Folder::with(&[]);
    folder.write(name, contents);
    defs_of(&folder, name)
}

fn defs_of(folder: &Folder, name: &str) -> Result<Defs, Error> {
    Ok(Defs::clone(scenario::open(&Origin::File(folder.path(name)))?.world.defs()))
}

fn station_names(defs: &Defs) -> Vec<&str> {
    defs.stations.values().map(|kind| kind.name.as_str()).collect()
}
