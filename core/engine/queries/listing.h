#pragma once

#include "core/engine/queries/constant_texts.h"
#include "core/model/ir/listing.h"
#include "core/recorder/snapshots/lineage.h"
#include "core/recorder/snapshots/snapshot.h"

namespace passlens {

Listing listingOf(const Snapshot& snapshot, const Lineage& lineage, ConstantTexts& constants);

/// Lists a text-only snapshot, which must have a transcript.
Listing textListingOf(const Snapshot& snapshot, const Lineage& lineage);

} // namespace passlens
