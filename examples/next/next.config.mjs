// The viewer needs nothing here. This only stops Next from asking the internet about upgrades.
export default { experimental: { agentUpgrade: false } };
