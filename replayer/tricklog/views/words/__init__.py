"""The sentences that every medium shares."""
