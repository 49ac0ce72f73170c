BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE boards (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	match_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	thread TEXT, 
	message TEXT, 
	cause TEXT, 
	seat INTEGER, 
	window JSON NOT NULL, 
	menu TEXT, 
	notice TEXT, 
	state TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	shown INTEGER NOT NULL, purpose TEXT DEFAULT 'play' NOT NULL, step INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'2',NULL,0,'{}',NULL,NULL,'active',7,7,'play',0);
INSERT INTO "boards" VALUES(2,2,2,NULL,'2',NULL,NULL,'{}',NULL,NULL,'active',2,2,'play',0);
INSERT INTO "boards" VALUES(3,3,3,NULL,'2',NULL,0,'{}',NULL,NULL,'active',8,8,'play',0);
INSERT INTO "boards" VALUES(4,4,4,NULL,'2',NULL,0,'{}',NULL,NULL,'active',2,2,'play',0);
INSERT INTO "boards" VALUES(5,5,2,NULL,'4',NULL,NULL,'{}',NULL,NULL,'active',4,4,'play',0);
INSERT INTO "boards" VALUES(6,6,2,NULL,'6',NULL,NULL,'{}',NULL,NULL,'active',9,9,'play',0);
INSERT INTO "boards" VALUES(7,7,2,NULL,'7',NULL,NULL,'{}',NULL,NULL,'active',5,5,'play',0);
INSERT INTO "boards" VALUES(8,6,2,NULL,'8',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(9,8,2,NULL,'10',NULL,NULL,'{"grid": [3, 3, 2]}',NULL,NULL,'active',6,6,'play',0);
INSERT INTO "boards" VALUES(10,8,2,NULL,'11',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(11,7,2,NULL,'12',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(12,8,2,NULL,'13',NULL,NULL,'{"grid": [3, 3, 2]}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(13,9,2,NULL,'15',NULL,NULL,'{}',NULL,NULL,'active',5,5,'play',0);
INSERT INTO "boards" VALUES(14,10,2,NULL,'16',NULL,NULL,'{}',NULL,NULL,'active',4,4,'play',0);
INSERT INTO "boards" VALUES(15,9,2,NULL,'17',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(16,11,2,NULL,'19',NULL,NULL,'{}',NULL,NULL,'active',7,7,'play',0);
INSERT INTO "boards" VALUES(17,12,2,NULL,'20',NULL,NULL,'{}',NULL,NULL,'active',6,6,'play',0);
INSERT INTO "boards" VALUES(18,11,2,NULL,'21',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(19,13,2,NULL,'23',NULL,NULL,'{}',NULL,NULL,'active',7,7,'play',0);
INSERT INTO "boards" VALUES(20,14,2,NULL,'24',NULL,NULL,'{}',NULL,NULL,'active',11,11,'play',0);
INSERT INTO "boards" VALUES(21,13,2,NULL,'25',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(22,15,2,NULL,'27',NULL,NULL,'{"grid": [7, 7, 10]}',NULL,NULL,'active',16,16,'play',0);
INSERT INTO "boards" VALUES(23,15,2,NULL,'28',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(24,15,2,NULL,'29',NULL,NULL,'{}',NULL,NULL,'active',2,2,'review',0);
INSERT INTO "boards" VALUES(25,16,2,NULL,'30',NULL,NULL,'{"grid": [4, 5, 0]}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(26,17,2,NULL,'31',NULL,NULL,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(27,18,2,NULL,'33',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'active',6,6,'play',0);
INSERT INTO "boards" VALUES(28,18,2,NULL,'34',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(29,19,2,NULL,'36',NULL,NULL,'{}',NULL,NULL,'active',2,2,'play',0);
INSERT INTO "boards" VALUES(30,20,2,NULL,'38',NULL,NULL,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(31,21,1,NULL,'4',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'active',2,2,'play',0);
INSERT INTO "boards" VALUES(32,22,1,NULL,'6',NULL,0,'{}',NULL,NULL,'active',5,5,'play',0);
INSERT INTO "boards" VALUES(33,23,1,NULL,'8',NULL,0,'{}',NULL,NULL,'active',3,3,'play',0);
INSERT INTO "boards" VALUES(34,24,1,NULL,'10',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(35,25,1,NULL,'12',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(36,26,1,NULL,'14',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(37,27,1,NULL,'16',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(38,28,4,NULL,'4',NULL,0,'{"grid": [3, 3, 2]}',NULL,NULL,'active',4,3,'play',0);
INSERT INTO "boards" VALUES(39,28,1,NULL,'18',NULL,1,'{"grid": [3, 3, 2]}',NULL,'turn','active',3,1,'play',0);
INSERT INTO "boards" VALUES(40,28,4,NULL,'5',NULL,0,'{"grid": [3, 3, 0]}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(41,29,2,NULL,'40',NULL,NULL,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(42,30,2,NULL,'42',NULL,NULL,'{}',NULL,NULL,'active',4,4,'play',0);
INSERT INTO "boards" VALUES(43,31,2,NULL,'43',NULL,NULL,'{}',NULL,NULL,'active',1,1,'play',0);
INSERT INTO "boards" VALUES(44,30,2,NULL,'44',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(45,32,2,NULL,'46',NULL,NULL,'{}',NULL,NULL,'active',7,7,'play',0);
INSERT INTO "boards" VALUES(46,33,2,NULL,'47',NULL,NULL,'{}',NULL,NULL,'active',2,2,'play',0);
INSERT INTO "boards" VALUES(47,32,2,NULL,'48',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(48,34,2,NULL,'50',NULL,NULL,'{"grid": [3, 3, 3]}',NULL,NULL,'active',6,6,'play',0);
INSERT INTO "boards" VALUES(49,34,2,NULL,'51',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(50,35,2,NULL,'53',NULL,NULL,'{"grid": [3, 3, 3]}',NULL,NULL,'active',6,6,'play',0);
INSERT INTO "boards" VALUES(51,35,2,NULL,'54',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(52,36,5,NULL,'1587629350977536026',NULL,NULL,'{}',NULL,NULL,'active',3,3,'play',0);
INSERT INTO "boards" VALUES(53,36,5,NULL,'1587629350977536028',NULL,NULL,'{}',NULL,NULL,'retired',0,0,'play',0);
INSERT INTO "boards" VALUES(54,36,5,NULL,'1587629350977536030',NULL,1,'{}',NULL,NULL,'fleeting',1,1,'play',0);
CREATE TABLE budgets (
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	free_at DOUBLE NOT NULL, 
	CONSTRAINT pk_budgets PRIMARY KEY (platform, address)
);
CREATE TABLE chats (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	language TEXT NOT NULL, 
	style TEXT DEFAULT 'emoji' NOT NULL, inline BOOLEAN DEFAULT 0 NOT NULL, owner_id INTEGER, 
	CONSTRAINT pk_chats PRIMARY KEY (id), 
	CONSTRAINT uq_chats_platform_address UNIQUE (platform, address)
);
INSERT INTO "chats" VALUES(1,'telegram','5000000004',1,'en','emoji',0,1);
INSERT INTO "chats" VALUES(2,'telegram','-5000000005',0,'en','emoji',0,NULL);
INSERT INTO "chats" VALUES(3,'telegram','5000000002',1,'en','emoji',0,2);
INSERT INTO "chats" VALUES(4,'telegram','5000000003',1,'en','emoji',0,3);
INSERT INTO "chats" VALUES(5,'discord','1587629350977536024',0,'en','emoji',0,NULL);
CREATE TABLE daily_attempts (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	taps INTEGER, 
	solved_at DOUBLE, 
	CONSTRAINT pk_daily_attempts PRIMARY KEY (player_id, game, day, size), 
	CONSTRAINT fk_daily_attempts_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_daily_attempts_match_id UNIQUE (match_id), 
	CONSTRAINT fk_daily_attempts_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "daily_attempts" VALUES(1,'bandera',20833,4,1,NULL,NULL);
INSERT INTO "daily_attempts" VALUES(2,'bandera',20834,4,3,7,1.80005881119999980926e+09);
INSERT INTO "daily_attempts" VALUES(3,'bandera',20834,4,4,NULL,NULL);
CREATE TABLE daily_deals (
	game TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	position TEXT NOT NULL, 
	par JSON NOT NULL, 
	CONSTRAINT pk_daily_deals PRIMARY KEY (game, day, size)
);
INSERT INTO "daily_deals" VALUES('bandera',20833,4,'{"size":4,"colours":[0,0,1,0,1,1,0,1,0,1,0,0,1,2,0,0],"white_only":false,"taps":0,"last":null,"rainbow":false}','["b3", "b3", "c1", "c1"]');
INSERT INTO "daily_deals" VALUES('bandera',20834,4,'{"size":4,"colours":[1,2,1,1,2,0,2,0,0,0,0,2,0,1,1,1],"white_only":false,"taps":0,"last":null,"rainbow":false}','["b3", "a3", "a3", "c2", "c2"]');
CREATE TABLE events (
	match_id INTEGER NOT NULL, 
	sequence INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	seat INTEGER, 
	detail TEXT, 
	position TEXT, 
	parent INTEGER, 
	origin TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (match_id, sequence), 
	CONSTRAINT fk_events_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT uq_events_origin UNIQUE (origin)
);
INSERT INTO "events" VALUES(1,0,'create',NULL,NULL,'{"size":4,"colours":[0,0,1,0,1,1,0,1,0,1,0,0,1,2,0,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000004:1',1800000000.0);
INSERT INTO "events" VALUES(1,1,'begin',NULL,NULL,NULL,NULL,NULL,1800000000.0);
INSERT INTO "events" VALUES(2,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:1',1800000001.0);
INSERT INTO "events" VALUES(2,1,'end',NULL,NULL,NULL,NULL,NULL,1800058800.0);
INSERT INTO "events" VALUES(1,2,'move',0,'b3','{"size":4,"colours":[0,0,1,0,0,0,0,1,0,2,0,0,0,2,0,0],"white_only":false,"taps":1,"last":[2,1],"rainbow":false}',0,'telegram:5000000006',1800058800.1);
INSERT INTO "events" VALUES(1,3,'move',0,'b4','{"size":4,"colours":[0,0,1,0,0,0,0,1,0,1,0,0,0,0,0,0],"white_only":false,"taps":2,"last":[3,1],"rainbow":false}',2,'telegram:5000000007',1.80005880019999980924e+09);
INSERT INTO "events" VALUES(1,4,'move',0,'d2','{"size":4,"colours":[0,0,0,0,0,0,0,2,0,1,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[1,3],"rainbow":false}',3,'telegram:5000000008',1.80005880119999980924e+09);
INSERT INTO "events" VALUES(1,5,'move',0,'d2','{"size":4,"colours":[0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0],"white_only":false,"taps":4,"last":[1,3],"rainbow":false}',4,'telegram:5000000009',1.80005880219999980923e+09);
INSERT INTO "events" VALUES(1,6,'move',0,'b3','{"size":4,"colours":[0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0],"white_only":false,"taps":5,"last":[2,1],"rainbow":false}',5,'telegram:5000000010',1.80005880319999980922e+09);
INSERT INTO "events" VALUES(1,7,'move',0,'b3','{"size":4,"colours":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"white_only":false,"taps":6,"last":[2,1],"rainbow":false}',6,'telegram:5000000011',1.8000588041999998093e+09);
INSERT INTO "events" VALUES(3,0,'create',NULL,NULL,'{"size":4,"colours":[1,2,1,1,2,0,2,0,0,0,0,2,0,1,1,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000002:1',1800058805.1);
INSERT INTO "events" VALUES(3,1,'begin',NULL,NULL,NULL,NULL,NULL,1800058805.1);
INSERT INTO "events" VALUES(3,2,'move',0,'b3','{"size":4,"colours":[1,2,1,1,2,2,2,0,2,1,2,2,2,1,1,1],"white_only":false,"taps":1,"last":[2,1],"rainbow":false}',0,'telegram:5000000012',1.8000588051999998093e+09);
INSERT INTO "events" VALUES(3,3,'move',0,'d3','{"size":4,"colours":[1,2,1,1,1,2,1,0,1,1,1,0,1,1,1,1],"white_only":false,"taps":2,"last":[2,3],"rainbow":false}',2,'telegram:5000000013',1.80005880619999980921e+09);
INSERT INTO "events" VALUES(3,4,'move',0,'d3','{"size":4,"colours":[1,2,1,1,1,2,1,2,1,1,1,1,1,1,1,1],"white_only":false,"taps":3,"last":[2,3],"rainbow":false}',3,'telegram:5000000014',1.8000588071999998092e+09);
INSERT INTO "events" VALUES(3,5,'move',0,'b2','{"size":4,"colours":[1,1,1,1,1,0,1,2,1,1,1,1,1,1,1,1],"white_only":false,"taps":4,"last":[1,1],"rainbow":false}',4,'telegram:5000000015',1.80005880819999980919e+09);
INSERT INTO "events" VALUES(3,6,'move',0,'b2','{"size":4,"colours":[1,1,1,1,1,1,1,2,1,1,1,1,1,1,1,1],"white_only":false,"taps":5,"last":[1,1],"rainbow":false}',5,'telegram:5000000016',1.80005880919999980928e+09);
INSERT INTO "events" VALUES(3,7,'move',0,'d2','{"size":4,"colours":[1,1,1,1,1,1,1,0,1,1,1,1,1,1,1,1],"white_only":false,"taps":6,"last":[1,3],"rainbow":false}',6,'telegram:5000000017',1.80005881019999980927e+09);
INSERT INTO "events" VALUES(3,8,'move',0,'d2','{"size":4,"colours":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],"white_only":false,"taps":7,"last":[1,3],"rainbow":false}',7,'telegram:5000000018',1.80005881119999980926e+09);
INSERT INTO "events" VALUES(4,0,'create',NULL,NULL,'{"size":4,"colours":[1,2,1,1,2,0,2,0,0,0,0,2,0,1,1,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000003:1',1800058812.1);
INSERT INTO "events" VALUES(4,1,'begin',NULL,NULL,NULL,NULL,NULL,1800058812.1);
INSERT INTO "events" VALUES(4,2,'move',0,'a1','{"size":4,"colours":[2,2,1,0,2,0,2,0,0,0,0,2,0,0,1,0],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000019',1.80005881219999980934e+09);
INSERT INTO "events" VALUES(5,0,'create',NULL,NULL,'{"size":3,"colours":[2,0,2,0,1,2,0,1,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:3',1800058813.1);
INSERT INTO "events" VALUES(5,1,'begin',NULL,NULL,NULL,NULL,NULL,1800058813.1);
INSERT INTO "events" VALUES(5,2,'move',0,'c2','{"size":3,"colours":[1,0,1,0,1,0,0,1,0],"white_only":false,"taps":1,"last":[1,2],"rainbow":false}',0,'telegram:5000000020',1.80005881319999980916e+09);
INSERT INTO "events" VALUES(5,3,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,2,0],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000021',1.80005881624999976159e+09);
INSERT INTO "events" VALUES(5,4,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[2,1],"rainbow":false}',3,'telegram:5000000022',1.80005881929999971393e+09);
INSERT INTO "events" VALUES(6,0,'create',NULL,NULL,'{"size":3,"colours":[2,2,1,2,0,2,1,1,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:5',1.80005882224999976155e+09);
INSERT INTO "events" VALUES(7,0,'create',NULL,NULL,'{"size":3,"colours":[2,2,1,2,0,2,1,1,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000023',1.80005882539999961852e+09);
INSERT INTO "events" VALUES(6,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005882539999961852e+09);
INSERT INTO "events" VALUES(7,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005882539999961852e+09);
INSERT INTO "events" VALUES(6,2,'move',0,'c3','{"size":3,"colours":[2,2,0,2,0,2,0,0,2],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000024',1.80005883454999947553e+09);
INSERT INTO "events" VALUES(6,3,'move',0,'b3','{"size":3,"colours":[2,2,2,2,2,2,2,1,2],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000025',1.80005883759999942778e+09);
INSERT INTO "events" VALUES(6,4,'move',0,'b3','{"size":3,"colours":[2,2,2,2,2,2,2,2,2],"white_only":false,"taps":3,"last":[2,1],"rainbow":false}',3,'telegram:5000000026',1.80005884064999938012e+09);
INSERT INTO "events" VALUES(7,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80005884064999938012e+09);
INSERT INTO "events" VALUES(8,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:9',1.80005884664999938008e+09);
INSERT INTO "events" VALUES(8,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000027',1.80005884979999923704e+09);
INSERT INTO "events" VALUES(8,2,'move',0,'h8','{"stones":[[7,7]]}',0,'telegram:5000000028',1.80005885589999914172e+09);
INSERT INTO "events" VALUES(7,3,'wait',NULL,NULL,NULL,NULL,NULL,1.8000596499999990464e+09);
INSERT INTO "events" VALUES(8,3,'wait',NULL,NULL,NULL,NULL,NULL,1.8000596499999990464e+09);
INSERT INTO "events" VALUES(7,4,'end',NULL,NULL,NULL,NULL,'telegram:5000000029',1.80005965619999885561e+09);
INSERT INTO "events" VALUES(6,5,'wait',NULL,NULL,NULL,NULL,NULL,1.80005965619999885561e+09);
INSERT INTO "events" VALUES(9,0,'create',NULL,NULL,'{"size":3,"colours":[2,2,1,1,0,2,1,2,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:14',1.80005966219999885558e+09);
INSERT INTO "events" VALUES(10,0,'create',NULL,NULL,'{"size":3,"colours":[2,2,1,1,0,2,1,2,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000030',1.80005966534999871254e+09);
INSERT INTO "events" VALUES(9,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005966534999871254e+09);
INSERT INTO "events" VALUES(10,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005966534999871254e+09);
INSERT INTO "events" VALUES(10,2,'end',0,NULL,NULL,NULL,'telegram:5000000033',1.80005968059999847414e+09);
INSERT INTO "events" VALUES(9,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80005968059999847414e+09);
INSERT INTO "events" VALUES(11,0,'create',NULL,NULL,'{"size":3,"colours":[0,1,2,0,1,0,0,0,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:18',1.8000596865999984741e+09);
INSERT INTO "events" VALUES(12,0,'create',NULL,NULL,'{"size":3,"colours":[0,1,2,0,1,0,0,0,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000034',1.80005968974999833107e+09);
INSERT INTO "events" VALUES(11,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005968974999833107e+09);
INSERT INTO "events" VALUES(12,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005968974999833107e+09);
INSERT INTO "events" VALUES(12,2,'move',0,'c3','{"size":3,"colours":[0,1,1,0,1,0,0,0,0],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000035',1.80005969889999818799e+09);
INSERT INTO "events" VALUES(12,3,'move',0,'b2','{"size":3,"colours":[0,0,0,0,2,0,0,0,0],"white_only":false,"taps":2,"last":[1,1],"rainbow":false}',2,'telegram:5000000036',1.80005970194999814033e+09);
INSERT INTO "events" VALUES(12,4,'move',0,'b2','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[1,1],"rainbow":false}',3,'telegram:5000000037',1.80005970499999809267e+09);
INSERT INTO "events" VALUES(11,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80005970499999809267e+09);
INSERT INTO "events" VALUES(11,3,'move',0,'c3','{"size":3,"colours":[0,1,1,0,1,0,0,0,0],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000038',1.80005971109999799734e+09);
INSERT INTO "events" VALUES(11,4,'move',0,'b2','{"size":3,"colours":[0,0,0,0,2,0,0,0,0],"white_only":false,"taps":2,"last":[1,1],"rainbow":false}',3,'telegram:5000000039',1.80005971414999794959e+09);
INSERT INTO "events" VALUES(11,5,'move',0,'b2','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[1,1],"rainbow":false}',4,'telegram:5000000040',1.80005971719999790193e+09);
INSERT INTO "events" VALUES(12,5,'wait',NULL,NULL,NULL,NULL,NULL,1.80005971719999790193e+09);
INSERT INTO "events" VALUES(13,0,'create',NULL,NULL,'{"size":3,"colours":[0,0,1,2,0,1,1,2,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:22',1.8000597231999979019e+09);
INSERT INTO "events" VALUES(14,0,'create',NULL,NULL,'{"size":3,"colours":[0,0,1,2,0,1,1,2,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000041',1.80005972634999775886e+09);
INSERT INTO "events" VALUES(13,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005972634999775886e+09);
INSERT INTO "events" VALUES(14,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005972634999775886e+09);
INSERT INTO "events" VALUES(13,2,'move',0,'c3','{"size":3,"colours":[0,0,1,1,0,1,1,1,0],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000042',1.80005973549999761587e+09);
INSERT INTO "events" VALUES(13,3,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,2,0],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000043',1.80005973854999756812e+09);
INSERT INTO "events" VALUES(13,4,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[2,1],"rainbow":false}',3,'telegram:5000000044',1.80005974159999752046e+09);
INSERT INTO "events" VALUES(14,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80005974159999752046e+09);
INSERT INTO "events" VALUES(14,3,'move',0,'a1','{"size":3,"colours":[1,2,1,2,2,1,1,2,2],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000045',1.80005974769999742505e+09);
INSERT INTO "events" VALUES(14,4,'move',0,'a1','{"size":3,"colours":[2,2,0,2,2,0,0,2,2],"white_only":false,"taps":2,"last":[0,0],"rainbow":false}',3,'telegram:5000000046',1.80005975074999737747e+09);
INSERT INTO "events" VALUES(14,5,'move',0,'a1','{"size":3,"colours":[0,1,0,1,1,0,0,1,1],"white_only":false,"taps":3,"last":[0,0],"rainbow":false}',4,'telegram:5000000047',1.80005975379999732972e+09);
INSERT INTO "events" VALUES(14,6,'move',0,'a1','{"size":3,"colours":[1,1,2,1,1,2,2,1,1],"white_only":false,"taps":4,"last":[0,0],"rainbow":false}',5,'telegram:5000000048',1.80005975989999723431e+09);
INSERT INTO "events" VALUES(14,7,'move',0,'a1','{"size":3,"colours":[2,0,2,0,0,2,2,0,0],"white_only":false,"taps":5,"last":[0,0],"rainbow":false}',6,'telegram:5000000049',1.80005976294999718665e+09);
INSERT INTO "events" VALUES(14,8,'move',0,'a1','{"size":3,"colours":[0,0,1,0,0,1,1,0,0],"white_only":false,"taps":6,"last":[0,0],"rainbow":false}',7,'telegram:5000000050',1.80005976599999713899e+09);
INSERT INTO "events" VALUES(14,9,'move',0,'a1','{"size":3,"colours":[1,2,1,2,2,1,1,2,2],"white_only":false,"taps":7,"last":[0,0],"rainbow":false}',8,'telegram:5000000051',1.80005976904999709124e+09);
INSERT INTO "events" VALUES(14,10,'move',0,'a1','{"size":3,"colours":[2,2,0,2,2,0,0,2,2],"white_only":false,"taps":8,"last":[0,0],"rainbow":false}',9,'telegram:5000000052',1.80005977209999704358e+09);
INSERT INTO "events" VALUES(14,11,'move',0,'a1','{"size":3,"colours":[0,1,0,1,1,0,0,1,1],"white_only":false,"taps":9,"last":[0,0],"rainbow":false}',10,'telegram:5000000053',1.80005977514999699583e+09);
INSERT INTO "events" VALUES(15,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:26',1.80005977809999704363e+09);
INSERT INTO "events" VALUES(15,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000054',1.80005978124999690059e+09);
INSERT INTO "events" VALUES(15,2,'move',0,'h8','{"stones":[[7,7]]}',0,'telegram:5000000055',1.80005978734999680518e+09);
INSERT INTO "events" VALUES(15,3,'move',1,'h9','{"stones":[[7,7],[8,7]]}',2,'telegram:5000000056',1.80005979039999675743e+09);
INSERT INTO "events" VALUES(15,4,'move',0,'i8','{"stones":[[7,7],[8,7],[7,8]]}',3,'telegram:5000000057',1.80005979344999670985e+09);
INSERT INTO "events" VALUES(15,5,'move',1,'i9','{"stones":[[7,7],[8,7],[7,8],[8,8]]}',4,'telegram:5000000058',1.80005979649999666219e+09);
INSERT INTO "events" VALUES(15,6,'move',0,'j8','{"stones":[[7,7],[8,7],[7,8],[8,8],[7,9]]}',5,'telegram:5000000059',1.80005979954999661444e+09);
INSERT INTO "events" VALUES(15,7,'move',1,'j9','{"stones":[[7,7],[8,7],[7,8],[8,8],[7,9],[8,9]]}',6,'telegram:5000000060',1.80005980259999656678e+09);
INSERT INTO "events" VALUES(15,8,'move',0,'a1','{"stones":[[7,7],[8,7],[7,8],[8,8],[7,9],[8,9],[0,0]]}',7,'telegram:5000000062',1.80005980869999647137e+09);
INSERT INTO "events" VALUES(15,9,'move',1,'k9','{"stones":[[7,7],[8,7],[7,8],[8,8],[7,9],[8,9],[0,0],[8,10]]}',8,'telegram:5000000064',1.80005981479999637596e+09);
INSERT INTO "events" VALUES(15,10,'move',0,'g9','{"stones":[[7,7],[8,7],[7,8],[8,8],[7,9],[8,9],[0,0],[8,10],[8,6]]}',9,'telegram:5000000065',1.80005981784999632838e+09);
INSERT INTO "events" VALUES(15,11,'move',1,'l9','{"stones":[[7,7],[8,7],[7,8],[8,8],[7,9],[8,9],[0,0],[8,10],[8,6],[8,11]]}',10,'telegram:5000000067',1.80005982394999623297e+09);
INSERT INTO "events" VALUES(16,0,'create',NULL,NULL,'{"stones":[[7,7],[8,7],[7,8],[8,8],[7,9],[8,9]]}',NULL,'telegram:5000000069',1.80005983309999608998e+09);
INSERT INTO "events" VALUES(16,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005983309999608998e+09);
INSERT INTO "events" VALUES(17,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:5000000070',1.80005983614999604232e+09);
INSERT INTO "events" VALUES(18,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:32',1.80005983909999608995e+09);
INSERT INTO "events" VALUES(18,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000071',1.80005984224999594691e+09);
INSERT INTO "events" VALUES(18,2,'offer',0,'draw',NULL,NULL,'telegram:5000000073',1.80005985139999580384e+09);
INSERT INTO "events" VALUES(18,3,'end',1,NULL,NULL,NULL,'telegram:5000000074',1.80005985444999575609e+09);
INSERT INTO "events" VALUES(19,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:35',1.80005985739999580389e+09);
INSERT INTO "events" VALUES(19,1,'end',NULL,NULL,NULL,NULL,'telegram:5000000075',1.80005986054999566076e+09);
INSERT INTO "events" VALUES(20,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:37',1.80005986349999570848e+09);
INSERT INTO "events" VALUES(21,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:5000000004:3',1.80005986654999566073e+09);
INSERT INTO "events" VALUES(21,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005986654999566073e+09);
INSERT INTO "events" VALUES(21,2,'change',NULL,'pause',NULL,NULL,'telegram:5000000076',1.80005986664999556544e+09);
INSERT INTO "events" VALUES(22,0,'create',NULL,NULL,'{"size":3,"colours":[1,1,2,2,0,0,0,0,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000004:5',1.80005986754999566072e+09);
INSERT INTO "events" VALUES(22,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005986754999566072e+09);
INSERT INTO "events" VALUES(22,2,'move',0,'a1','{"size":3,"colours":[2,0,2,2,0,0,0,0,0],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000077',1.80005986864999556543e+09);
INSERT INTO "events" VALUES(22,3,'move',0,'b2','{"size":3,"colours":[2,2,2,2,1,2,2,2,2],"white_only":false,"taps":2,"last":[1,1],"rainbow":false}',2,'telegram:5000000078',1.80005986964999556542e+09);
INSERT INTO "events" VALUES(22,4,'undo',0,NULL,NULL,2,'telegram:5000000080',1.80005987164999556541e+09);
INSERT INTO "events" VALUES(23,0,'create',NULL,NULL,'{"size":3,"colours":[1,0,0,1,1,1,2,2,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000004:7',1.80005987254999566087e+09);
INSERT INTO "events" VALUES(23,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005987254999566087e+09);
INSERT INTO "events" VALUES(23,2,'hint',0,NULL,NULL,NULL,'telegram:5000000082',1.80005987464999556539e+09);
INSERT INTO "events" VALUES(24,0,'create',NULL,NULL,'{"size":3,"colours":[1,2,0,2,2,2,2,1,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000004:9',1.80005987554999566076e+09);
INSERT INTO "events" VALUES(24,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005987554999566076e+09);
INSERT INTO "events" VALUES(25,0,'create',NULL,NULL,'{"size":3,"colours":[0,5,0,0,1,1,3,0,0],"white_only":false,"taps":0,"last":null,"rainbow":true}',NULL,'telegram:5000000004:11',1.80005988454999566079e+09);
INSERT INTO "events" VALUES(25,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005988454999566079e+09);
INSERT INTO "events" VALUES(26,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:5000000004:13',1.80005988454999566079e+09);
INSERT INTO "events" VALUES(27,0,'create',NULL,NULL,'{"size":3,"colours":[1,2,1,0,2,1,2,2,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000004:15',1.80005988554999566079e+09);
INSERT INTO "events" VALUES(28,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:5000000003:3',1.80005988654999566078e+09);
INSERT INTO "events" VALUES(28,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000004:17',1.80005988654999566078e+09);
INSERT INTO "events" VALUES(29,0,'create',NULL,NULL,'{"size":3,"colours":[2,0,1,1,0,0,0,0,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:39',1.80005988854999566077e+09);
INSERT INTO "events" VALUES(30,0,'create',NULL,NULL,'{"size":3,"colours":[2,1,2,2,2,1,0,0,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:41',1.80005988854999566077e+09);
INSERT INTO "events" VALUES(31,0,'create',NULL,NULL,'{"size":3,"colours":[2,1,2,2,2,1,0,0,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000083',1.80005989169999551773e+09);
INSERT INTO "events" VALUES(30,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005989169999551773e+09);
INSERT INTO "events" VALUES(31,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005989169999551773e+09);
INSERT INTO "events" VALUES(30,2,'move',0,'a1','{"size":3,"colours":[0,1,1,1,1,1,0,0,0],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000084',1.80005990084999537466e+09);
INSERT INTO "events" VALUES(32,0,'create',NULL,NULL,'{"size":3,"colours":[0,1,2,2,1,1,2,0,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:45',1.80005990379999542237e+09);
INSERT INTO "events" VALUES(33,0,'create',NULL,NULL,'{"size":3,"colours":[0,1,2,2,1,1,2,0,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000085',1.80005990694999527933e+09);
INSERT INTO "events" VALUES(32,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005990694999527933e+09);
INSERT INTO "events" VALUES(33,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80005990694999527933e+09);
INSERT INTO "events" VALUES(32,2,'move',0,'b3','{"size":3,"colours":[2,1,2,2,1,1,2,1,1],"white_only":false,"taps":1,"last":[2,1],"rainbow":false}',0,'telegram:5000000086',1.80005991609999513626e+09);
INSERT INTO "events" VALUES(32,3,'move',0,'a3','{"size":3,"colours":[1,1,1,1,1,1,0,1,1],"white_only":false,"taps":2,"last":[2,0],"rainbow":false}',2,'telegram:5000000087',1.80005991914999508851e+09);
INSERT INTO "events" VALUES(32,4,'move',0,'a3','{"size":3,"colours":[1,1,1,1,1,1,1,1,1],"white_only":false,"taps":3,"last":[2,0],"rainbow":false}',3,'telegram:5000000088',1.80005992219999504094e+09);
INSERT INTO "events" VALUES(33,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80005992219999504094e+09);
INSERT INTO "events" VALUES(34,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:49',1.8000599281999950409e+09);
INSERT INTO "events" VALUES(34,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000089',1.80005993134999489786e+09);
INSERT INTO "events" VALUES(34,2,'offer',0,'draw',NULL,NULL,'telegram:5000000091',1.80005994049999475479e+09);
INSERT INTO "events" VALUES(34,3,'move',0,'h8','{"stones":[[7,7]]}',0,'telegram:5000000092',1.80005994354999470704e+09);
INSERT INTO "events" VALUES(35,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:52',1.80005994649999475484e+09);
INSERT INTO "events" VALUES(35,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000093',1.80005994964999461172e+09);
INSERT INTO "events" VALUES(35,2,'move',0,'h8','{"stones":[[7,7]]}',0,'telegram:5000000094',1.80005995574999451639e+09);
INSERT INTO "events" VALUES(35,3,'move',1,'h9','{"stones":[[7,7],[8,7]]}',2,'telegram:5000000095',1.80005995879999446864e+09);
INSERT INTO "events" VALUES(35,4,'offer',1,'takeback',NULL,NULL,'telegram:5000000096',1.80005996184999442107e+09);
INSERT INTO "events" VALUES(36,0,'create',NULL,NULL,'{"seas":[{"ships":[68786651200,28672,79305609324583399775048564736,768,4507997673881600,19826383441679918465181286400,274877906944,72057594037927936,590295810358705651712,309485009821345068724781056],"ready":false,"first_end":null,"shots":0,"volley":[]},{"ships":[17196662800,7168,132226261520350065983488,805306368,6442450944,3541774862152233910272,128,4503599627370496,18014398509481984,302231454903657293676544],"ready":false,"first_end":null,"shots":0,"volley":[]}],"blind":false,"turn":0}',NULL,'discord:1587629350977536025',1.80005996784999442103e+09);
INSERT INTO "events" VALUES(36,1,'begin',NULL,NULL,NULL,NULL,'discord:1587629350977536027',1.80005996794999432565e+09);
INSERT INTO "events" VALUES(28,2,'move',0,'h8','{"stones":[[7,7]]}',0,'telegram:5000000097',1.80005996804999423028e+09);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1.80005996479999446861e+09);
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game TEXT NOT NULL, 
	chat_id INTEGER, 
	status TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	invitee_id INTEGER, 
	host_id INTEGER, 
	wake_at DOUBLE, 
	computer_due BOOLEAN NOT NULL, 
	par_due BOOLEAN NOT NULL, 
	details TEXT NOT NULL, 
	updated_at DOUBLE NOT NULL, code TEXT, 
	CONSTRAINT fk_matches_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_matches_host_id FOREIGN KEY(host_id) REFERENCES players (id), 
	CONSTRAINT fk_matches_invitee_id FOREIGN KEY(invitee_id) REFERENCES players (id)
);
INSERT INTO "matches" VALUES(1,'bandera',1,'finished',7,NULL,NULL,NULL,0,0,'{"options":{"size":4,"words":["daily"]},"head":[7,[6]],"par":["b3","b3","c1","c1"],"assisted":true,"result":{"ending":"played","winner":0},"day":20833}',1.8000588041999998093e+09,NULL);
INSERT INTO "matches" VALUES(2,'gomoku',2,'closed',1,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[0,[0,0]],"challenger":0,"result":{"ending":"lapsed"}}',1800058800.0,NULL);
INSERT INTO "matches" VALUES(3,'bandera',3,'finished',8,NULL,NULL,NULL,0,0,'{"options":{"size":4,"words":["daily"]},"head":[8,[7]],"par":["b3","a3","a3","c2","c2"],"result":{"ending":"played","winner":0,"player_record":true,"chat_record":true},"day":20834}',1.80005881119999980926e+09,NULL);
INSERT INTO "matches" VALUES(4,'bandera',4,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":4,"words":["daily"]},"head":[2,[1]],"due":[0],"par":["b3","a3","a3","c2","c2"],"day":20834}',1.80005881219999980934e+09,NULL);
INSERT INTO "matches" VALUES(5,'bandera',2,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":3},"head":[4,[3]],"par":["a1","c1","c1"],"result":{"ending":"played","winner":0,"player_record":true,"chat_record":true}}',1.80005881929999971393e+09,NULL);
INSERT INTO "matches" VALUES(6,'bandera',2,'finished',5,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"challenger":0,"par":["a1","b1","b1"],"result":{"ending":"played","winner":0},"twin_id":7,"tally":{"wins":[1,0],"draws":0,"unrated":"early"}}',1.80005965619999885561e+09,NULL);
INSERT INTO "matches" VALUES(7,'bandera',2,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"par":["a1","b1","b1"],"result":{"ending":"claimed","second":true},"twin_id":6,"tally":{"wins":[0,1],"draws":0,"unrated":"early"}}',1.80005965619999885561e+09,NULL);
INSERT INTO "matches" VALUES(8,'gomoku',2,'live',3,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[2,[1,0]],"due":[1],"wait":"overdue","challenger":0}',1.8000596499999990464e+09,NULL);
INSERT INTO "matches" VALUES(9,'bandera',2,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"due":[0],"challenger":0,"par":["a1","b1","b1"],"advice":["a1","b1","b1"],"twin_id":10,"tally":{"wins":[2,0],"draws":0,"unrated":"early"}}',1.80005968059999847414e+09,NULL);
INSERT INTO "matches" VALUES(10,'bandera',2,'finished',2,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"par":["a1","b1","b1"],"result":{"ending":"resigned"},"twin_id":9,"tally":{"wins":[0,2],"draws":0,"unrated":"early"}}',1.80005968059999847414e+09,NULL);
INSERT INTO "matches" VALUES(11,'bandera',2,'finished',5,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[5,[3]],"challenger":0,"par":["c1","b1","b1"],"result":{"ending":"played","winner":0,"second":true},"twin_id":12,"tally":{"wins":[2,1],"draws":0,"changes":[{"rating":1421,"gain":-79,"provisional":true},{"rating":1579,"gain":79,"provisional":true}]}}',1.80005971719999790193e+09,NULL);
INSERT INTO "matches" VALUES(12,'bandera',2,'finished',5,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"par":["c1","b1","b1"],"result":{"ending":"played","winner":0,"player_record":true},"twin_id":11,"tally":{"wins":[1,2],"draws":0,"changes":[{"rating":1579,"gain":79,"provisional":true},{"rating":1421,"gain":-79,"provisional":true}]}}',1.80005971719999790193e+09,NULL);
INSERT INTO "matches" VALUES(13,'bandera',2,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"challenger":0,"par":["a2","c1","c1"],"result":{"ending":"played","winner":0},"twin_id":14,"tally":{"wins":[3,1],"draws":0,"changes":[{"rating":1512,"gain":91,"provisional":true},{"rating":1488,"gain":-91,"provisional":true}]}}',1.80005975379999732972e+09,NULL);
INSERT INTO "matches" VALUES(14,'bandera',2,'live',11,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[11,[9]],"due":[0],"par":["a2","c1","c1"],"twin_id":13,"tally":{"wins":[1,3],"draws":0,"changes":[{"rating":1488,"gain":-91,"provisional":true},{"rating":1512,"gain":91,"provisional":true}]}}',1.80005977514999699583e+09,NULL);
INSERT INTO "matches" VALUES(15,'gomoku',2,'finished',11,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[11,[5,5]],"challenger":0,"result":{"ending":"played","winner":1},"next_id":17,"tally":{"wins":[0,1],"draws":0,"changes":[{"rating":1421,"gain":-79,"provisional":true},{"rating":1579,"gain":79,"provisional":true}]}}',1.80005983614999604232e+09,NULL);
INSERT INTO "matches" VALUES(16,'gomoku',2,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[0,[0,0]],"due":[0],"assisted":true,"opening":["h8","h9","i8","i9","j8","j9"]}',1.80005983309999608998e+09,NULL);
INSERT INTO "matches" VALUES(17,'gomoku',2,'challenge',0,3,NULL,1.80006343614999604228e+09,0,0,'{"options":{"size":15},"head":[0,[0,0]],"challenger":1,"previous_id":15}',1.80005983614999604232e+09,NULL);
INSERT INTO "matches" VALUES(18,'gomoku',2,'finished',3,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[0,[0,0]],"challenger":0,"result":{"ending":"agreed"},"tally":{"wins":[0,1],"draws":1,"unrated":"early"}}',1.80005985444999575609e+09,NULL);
INSERT INTO "matches" VALUES(19,'gomoku',2,'closed',1,1,NULL,NULL,0,0,'{"options":{"size":15},"head":[0,[0,0]],"challenger":0,"result":{"ending":"declined"}}',1.80005986054999566076e+09,NULL);
INSERT INTO "matches" VALUES(20,'gomoku',2,'challenge',0,NULL,NULL,1.80006346349999570843e+09,0,0,'{"options":{"size":15},"head":[0,[0,0]],"challenger":0,"invited_username":"elk"}',1.80005986349999570848e+09,NULL);
INSERT INTO "matches" VALUES(21,'gomoku',1,'live',2,NULL,1,NULL,0,0,'{"options":{"size":15,"words":["watch"]},"head":[0,[0,0]],"due":[0],"paused":true}',1.80005986664999556544e+09,NULL);
INSERT INTO "matches" VALUES(22,'bandera',1,'live',4,NULL,NULL,NULL,0,0,'{"options":{"size":3},"head":[2,[1]],"due":[0],"undone":[[3,[2]]],"par":["c1","a1","a1"],"assisted":true}',1.80005987164999556541e+09,NULL);
INSERT INTO "matches" VALUES(23,'bandera',1,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":3},"head":[0,[0]],"due":[0],"par":["a3","a1","a1"],"hint_wanted":true,"advice":["a3","a1","a1"],"assisted":true}',1.80005987464999556539e+09,NULL);
INSERT INTO "matches" VALUES(24,'bandera',1,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":3},"head":[0,[0]],"due":[0]}',1.80005987654999566075e+09,NULL);
INSERT INTO "matches" VALUES(25,'bandera',1,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["rainbow"]},"head":[0,[0]],"due":[0]}',1.80005988454999566079e+09,NULL);
INSERT INTO "matches" VALUES(26,'gomoku',1,'challenge',0,NULL,NULL,1.80014628454999566073e+09,0,0,'{"options":{"size":15,"words":["invite"]},"head":[0,[0,0]],"challenger":0}',1.80005988454999566079e+09,'96Q14DR9GPQY');
INSERT INTO "matches" VALUES(27,'bandera',1,'challenge',0,NULL,NULL,1.80014628554999566072e+09,0,0,'{"options":{"size":3,"words":["invite","duel"]},"head":[0,[0]],"challenger":0}',1.80005988554999566079e+09,'77ZXYYK596NG');
INSERT INTO "matches" VALUES(28,'gomoku',4,'live',2,NULL,NULL,1.8001463680499942303e+09,0,0,'{"options":{"size":15,"words":["slow","invite"]},"head":[2,[1,0]],"due":[1],"wait":"silent","challenger":0}',1.80005996804999423028e+09,NULL);
INSERT INTO "matches" VALUES(29,'bandera',2,'challenge',0,NULL,NULL,1.80006348854999566073e+09,0,0,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"challenger":0,"invited_username":"elk"}',1.80005988854999566077e+09,NULL);
INSERT INTO "matches" VALUES(30,'bandera',2,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[2,[1]],"due":[0],"challenger":0,"par":["a1","b1","b1"],"twin_id":31}',1.80005996784999442103e+09,NULL);
INSERT INTO "matches" VALUES(31,'bandera',2,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"due":[0],"par":["a1","b1","b1"],"advice":["a1","b1","b1"],"twin_id":30}',1.80005996784999442103e+09,NULL);
INSERT INTO "matches" VALUES(32,'bandera',2,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"challenger":0,"par":["c1","b1","b1"],"result":{"ending":"played","winner":0},"twin_id":33}',1.80005996479999446861e+09,NULL);
INSERT INTO "matches" VALUES(33,'bandera',2,'live',2,NULL,NULL,1.80006010219999504091e+09,0,0,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"due":[0],"wait":"silent","par":["c1","b1","b1"],"advice":["c1","b1","b1"],"twin_id":32}',1.80005996479999446861e+09,NULL);
INSERT INTO "matches" VALUES(34,'gomoku',2,'live',3,NULL,NULL,1.8000601235499947071e+09,0,0,'{"options":{"size":15},"head":[3,[1,0]],"due":[1],"wait":"silent","challenger":0,"offer":{"proposal":"draw","seat":0}}',1.80005994354999470704e+09,NULL);
INSERT INTO "matches" VALUES(35,'gomoku',2,'live',4,NULL,NULL,1.8000601387999944687e+09,0,0,'{"options":{"size":15},"head":[3,[1,1]],"due":[0],"wait":"silent","challenger":0,"offer":{"proposal":"takeback","seat":1}}',1.80005996184999442107e+09,NULL);
INSERT INTO "matches" VALUES(36,'battleship',5,'live',1,NULL,NULL,1.80006014794999432563e+09,0,0,'{"options":{"size":10},"head":[0,[0,0]],"due":[0,1],"wait":"silent","challenger":0}',1.80005996794999432565e+09,NULL);
CREATE TABLE members (
	chat_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (chat_id, player_id), 
	CONSTRAINT fk_members_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "members" VALUES(1,1);
INSERT INTO "members" VALUES(3,2);
INSERT INTO "members" VALUES(4,3);
INSERT INTO "members" VALUES(2,2);
INSERT INTO "members" VALUES(2,3);
INSERT INTO "members" VALUES(1,3);
INSERT INTO "members" VALUES(4,1);
INSERT INTO "members" VALUES(5,4);
INSERT INTO "members" VALUES(5,5);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	username TEXT, 
	client_language TEXT NOT NULL, 
	chosen_language TEXT, 
	sizes JSON NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_platform_user_id UNIQUE (platform, user_id)
);
INSERT INTO "players" VALUES(1,'telegram','5000000004','Elk','elk','en',NULL,'{}');
INSERT INTO "players" VALUES(2,'telegram','5000000002','Fox','fox','en',NULL,'{}');
INSERT INTO "players" VALUES(3,'telegram','5000000003','Owl','owl','en',NULL,'{}');
INSERT INTO "players" VALUES(4,'discord','1587629350977536020','Lynx','lynx','en',NULL,'{}');
INSERT INTO "players" VALUES(5,'discord','1587629350977536022','Hare','hare','en',NULL,'{}');
CREATE TABLE ratings (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES(2,'bandera',2.54113091926323733096e+01,7.82288719288111,2);
INSERT INTO "ratings" VALUES(3,'bandera',2.45886908073676266903e+01,7.82288719288111,2);
INSERT INTO "ratings" VALUES(2,'gomoku',2.23646105068595026912e+01,8.06590141354368,1);
INSERT INTO "ratings" VALUES(3,'gomoku',2.76353894931404973087e+01,8.06590141354368,1);
CREATE TABLE records (
	chat_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_records PRIMARY KEY (chat_id, player_id, game, size, variant), 
	CONSTRAINT fk_records_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_records_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "records" VALUES(3,2,'bandera',4,'',9,1.80005881119999980926e+09);
INSERT INTO "records" VALUES(2,2,'bandera',3,'',6,1.80005881929999971393e+09);
INSERT INTO "records" VALUES(2,3,'bandera',3,'',6,1.80005970499999809267e+09);
CREATE TABLE results (
	match_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	opponent_id INTEGER, 
	level INTEGER, 
	fate TEXT NOT NULL, 
	assisted BOOLEAN NOT NULL, 
	rated BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (match_id, player_id), 
	CONSTRAINT fk_results_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_results_opponent_id FOREIGN KEY(opponent_id) REFERENCES players (id)
);
INSERT INTO "results" VALUES(1,1,'bandera',NULL,NULL,'won',1,0,1.8000588041999998093e+09);
INSERT INTO "results" VALUES(3,2,'bandera',NULL,NULL,'won',0,0,1.80005881119999980926e+09);
INSERT INTO "results" VALUES(5,2,'bandera',NULL,NULL,'won',0,0,1.80005881929999971393e+09);
INSERT INTO "results" VALUES(7,3,'bandera',2,NULL,'lost',0,0,1.80005965619999885561e+09);
INSERT INTO "results" VALUES(6,2,'bandera',3,NULL,'won',0,0,1.80005965619999885561e+09);
INSERT INTO "results" VALUES(10,3,'bandera',2,NULL,'lost',0,0,1.80005968059999847414e+09);
INSERT INTO "results" VALUES(9,2,'bandera',3,NULL,'won',0,0,1.80005968059999847414e+09);
INSERT INTO "results" VALUES(11,2,'bandera',3,NULL,'lost',0,1,1.80005971719999790193e+09);
INSERT INTO "results" VALUES(12,3,'bandera',2,NULL,'won',0,1,1.80005971719999790193e+09);
INSERT INTO "results" VALUES(14,3,'bandera',2,NULL,'lost',0,1,1.80005975379999732972e+09);
INSERT INTO "results" VALUES(13,2,'bandera',3,NULL,'won',0,1,1.80005975379999732972e+09);
INSERT INTO "results" VALUES(15,2,'gomoku',3,NULL,'lost',0,1,1.80005982394999623297e+09);
INSERT INTO "results" VALUES(15,3,'gomoku',2,NULL,'won',0,1,1.80005982394999623297e+09);
INSERT INTO "results" VALUES(18,2,'gomoku',3,NULL,'drawn',0,0,1.80005985444999575609e+09);
INSERT INTO "results" VALUES(18,3,'gomoku',2,NULL,'drawn',0,0,1.80005985444999575609e+09);
CREATE TABLE reviews (
	match_id INTEGER NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	findings TEXT, 
	CONSTRAINT pk_reviews PRIMARY KEY (match_id), 
	CONSTRAINT fk_reviews_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "reviews" VALUES(15,1.80005982699999618531e+09,'{"chances":[0.747,0.747,0.747,0.747,0.871,0.871,1.0,0.0,0.0,0.0,0.0],"mistakes":[{"number":7,"seat":0,"played":"a1","better":"k8","before":1.0,"after":0.0},{"number":6,"seat":1,"played":"j9","better":"g8","before":0.129,"after":0.0},{"number":4,"seat":1,"played":"i9","better":"i7","before":0.253,"after":0.129}]}');
CREATE TABLE seats (
	match_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER, 
	level INTEGER, 
	touched_at DOUBLE NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,1,NULL,1.8000588041999998093e+09);
INSERT INTO "seats" VALUES(2,0,1,NULL,1800000001.0);
INSERT INTO "seats" VALUES(2,1,NULL,NULL,1800000001.0);
INSERT INTO "seats" VALUES(3,0,2,NULL,1.80005881119999980926e+09);
INSERT INTO "seats" VALUES(4,0,3,NULL,1.80005881219999980934e+09);
INSERT INTO "seats" VALUES(5,0,2,NULL,1.80005881929999971393e+09);
INSERT INTO "seats" VALUES(7,0,3,NULL,1.80005882539999961852e+09);
INSERT INTO "seats" VALUES(6,0,2,NULL,1.80005884064999938012e+09);
INSERT INTO "seats" VALUES(8,0,2,NULL,1.80005885589999914172e+09);
INSERT INTO "seats" VALUES(8,1,3,NULL,1.80005884979999923704e+09);
INSERT INTO "seats" VALUES(10,0,3,NULL,1.80005968059999847414e+09);
INSERT INTO "seats" VALUES(9,0,2,NULL,1.80005966534999871254e+09);
INSERT INTO "seats" VALUES(12,0,3,NULL,1.80005970499999809267e+09);
INSERT INTO "seats" VALUES(11,0,2,NULL,1.80005971719999790193e+09);
INSERT INTO "seats" VALUES(14,0,3,NULL,1.80005977514999699583e+09);
INSERT INTO "seats" VALUES(13,0,2,NULL,1.80005974159999752046e+09);
INSERT INTO "seats" VALUES(15,0,2,NULL,1.80005983614999604232e+09);
INSERT INTO "seats" VALUES(15,1,3,NULL,1.80005982394999623297e+09);
INSERT INTO "seats" VALUES(16,0,2,NULL,1.80005983309999608998e+09);
INSERT INTO "seats" VALUES(16,1,NULL,4,1.80005983309999608998e+09);
INSERT INTO "seats" VALUES(17,0,NULL,NULL,1.80005983614999604232e+09);
INSERT INTO "seats" VALUES(17,1,2,NULL,1.80005983614999604232e+09);
INSERT INTO "seats" VALUES(18,0,2,NULL,1.80005985139999580384e+09);
INSERT INTO "seats" VALUES(18,1,3,NULL,1.80005985444999575609e+09);
INSERT INTO "seats" VALUES(19,0,2,NULL,1.80005985739999580389e+09);
INSERT INTO "seats" VALUES(19,1,NULL,NULL,1.80005985739999580389e+09);
INSERT INTO "seats" VALUES(20,0,3,NULL,1.80005986349999570848e+09);
INSERT INTO "seats" VALUES(20,1,NULL,NULL,1.80005986349999570848e+09);
INSERT INTO "seats" VALUES(21,0,NULL,1,1.80005986654999566073e+09);
INSERT INTO "seats" VALUES(21,1,NULL,1,1.80005986654999566073e+09);
INSERT INTO "seats" VALUES(22,0,1,NULL,1.80005987164999556541e+09);
INSERT INTO "seats" VALUES(23,0,1,NULL,1.80005987464999556539e+09);
INSERT INTO "seats" VALUES(24,0,1,NULL,1.80005987554999566076e+09);
INSERT INTO "seats" VALUES(25,0,1,NULL,1.80005988454999566079e+09);
INSERT INTO "seats" VALUES(26,0,1,NULL,1.80005988454999566079e+09);
INSERT INTO "seats" VALUES(26,1,NULL,NULL,1.80005988454999566079e+09);
INSERT INTO "seats" VALUES(27,0,1,NULL,1.80005988554999566079e+09);
INSERT INTO "seats" VALUES(28,0,3,NULL,1.80005996804999423028e+09);
INSERT INTO "seats" VALUES(28,1,1,NULL,1.80005988654999566078e+09);
INSERT INTO "seats" VALUES(29,0,2,NULL,1.80005988854999566077e+09);
INSERT INTO "seats" VALUES(31,0,3,NULL,1.80005989169999551773e+09);
INSERT INTO "seats" VALUES(30,0,2,NULL,1.80005990084999537466e+09);
INSERT INTO "seats" VALUES(33,0,3,NULL,1.80005990694999527933e+09);
INSERT INTO "seats" VALUES(32,0,2,NULL,1.80005992219999504094e+09);
INSERT INTO "seats" VALUES(34,0,2,NULL,1.80005994354999470704e+09);
INSERT INTO "seats" VALUES(34,1,3,NULL,1.80005993134999489786e+09);
INSERT INTO "seats" VALUES(35,0,2,NULL,1.80005995574999451639e+09);
INSERT INTO "seats" VALUES(35,1,3,NULL,1.80005996184999442107e+09);
INSERT INTO "seats" VALUES(36,0,4,NULL,1.80005996794999432565e+09);
INSERT INTO "seats" VALUES(36,1,5,NULL,1.80005996804999423028e+09);
CREATE INDEX ix_matches_chat_id ON matches (chat_id);
CREATE INDEX ix_matches_hosted ON matches (host_id) WHERE host_id IS NOT NULL;
CREATE INDEX ix_matches_thinking ON matches (id) WHERE computer_due;
CREATE INDEX ix_matches_waiting ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_matches_without_par ON matches (id) WHERE par_due;
CREATE INDEX ix_records_player_id ON records (player_id);
CREATE INDEX ix_boards_behind ON boards (id) WHERE revision > shown;
CREATE INDEX ix_boards_chat_id_message ON boards (chat_id, message);
CREATE INDEX ix_boards_match_id ON boards (match_id);
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_matches_unfinished ON matches (chat_id) WHERE status IN ('challenge', 'live');
CREATE INDEX ix_chats_owner_id ON chats (owner_id);
CREATE INDEX ix_matches_inviting ON matches (code) WHERE code IS NOT NULL;
CREATE INDEX ix_members_player_id ON members (player_id);
CREATE INDEX ix_results_player_id_opponent_id ON results (player_id, opponent_id);
CREATE INDEX ix_reviews_wanted ON reviews (asked_at) WHERE findings IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',36);
INSERT INTO "sqlite_sequence" VALUES('boards',54);
COMMIT;
