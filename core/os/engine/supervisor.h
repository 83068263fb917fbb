#pragma once

namespace passlens::os {

/// Forks, and returns in the child. The parent waits until the child or the client ends, or the
/// client signals it. It then kills all that the child has started, even what has left its process
/// group or session, and ends as the child did. There must be no other thread yet.
void continueUnderSupervisor(int socket);

/// Kills and reaps every process that the supervised engine has started, directly or not. In any
/// other process it does nothing.
void endDescendants();

} // namespace passlens::os
