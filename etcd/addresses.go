package etcd

import (
	"slices"
	"strconv"
)

// getMemberOrdinals returns the pod ordinals of the members in ascending order.
func (b *builder) getMemberOrdinals() []int32 {
	if m := b.spec.Membership; m != nil {
		return slices.Sorted(slices.Values(m.Members))
	}
	return getFirstOrdinals(b.desiredReplicas)
}

// getFirstOrdinals returns the pod ordinals from 0 to min(count, maxMembers)-1.
func getFirstOrdinals(count int32) []int32 {
	return selectOrdinals(func(ordinal int32) bool { return ordinal < count })
}

// selectOrdinals returns the ordinals below maxMembers that satisfy predicate, in ascending order.
func selectOrdinals(predicate func(ordinal int32) bool) []int32 {
	var ordinals []int32
	for ordinal := range int32(maxMembers) {
		if predicate(ordinal) {
			ordinals = append(ordinals, ordinal)
		}
	}
	return ordinals
}

func (b *builder) getPodName(ordinal int32) string { return b.FormatPodName(int(ordinal)) }

func (b *builder) getMemberHost(ordinal int32) string {
	return b.getPodName(ordinal) + "." + b.GetServiceHost(b.spec.Name)
}

func (b *builder) getPeerURL(ordinal int32) string {
	return formatURL(b.getMemberHost(ordinal), peerPort)
}

func formatURL(host string, port int) string { return "https://" + host + ":" + strconv.Itoa(port) }

func (b *builder) getClientServiceURL() string {
	return formatURL(b.GetServiceHost(b.spec.Name+clientSuffix), clientPort)
}

func (b *builder) getEndpoints() []string {
	var urls []string
	for _, ordinal := range b.getMemberOrdinals() {
		urls = append(urls, formatURL(b.getMemberHost(ordinal), clientPort))
	}
	return urls
}
