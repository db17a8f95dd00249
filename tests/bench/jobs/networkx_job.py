import networkx as nx

graph = nx.connected_watts_strogatz_graph(400, 6, 0.2, seed=1)
for a, b in graph.edges:
    graph[a][b]["weight"] = a * b % 13 + 1
central = nx.betweenness_centrality(graph, k=80, weight="weight", seed=1)
print(max(central, key=central.get), nx.diameter(graph), nx.minimum_spanning_tree(graph).size("weight"), round(nx.average_clustering(graph), 6))
