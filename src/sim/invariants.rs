use super::{schedule, stations};
use crate::world::{Fault, World, ensure};

impl World {
    /// Checks every invariant, in time proportional to the whole world: the tables agree with each
    /// other and with their indices, no item is lost, and nothing has slept through its wake-up.
    pub fn check(&self) -> Result<(), Fault> {
        self.audit()?;
        for (id, _) in self.state().stations.iter() {
            ensure!(stations::is_at_rest(self, id), "{id} has not noticed a change");
        }
        for id in self.idle_colonists() {
            ensure!(!schedule::has_work(self, id), "{id} is idle, and there is work for it");
        }
        Ok(())
    }
}
